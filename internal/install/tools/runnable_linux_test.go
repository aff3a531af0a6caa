package tools

import (
	"debug/elf"
	"encoding/binary"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

func TestCheckRunnable(t *testing.T) {
	shell := testenv.ReadFile(t, "/bin/sh")
	loader := loaderOf(strings.NewReader(shell))
	if loader == "" {
		t.Fatal("/bin/sh names no loader")
	}
	withLoader := func(name string) string {
		return strings.Replace(shell, loader, name+strings.Repeat("\x00", len(loader)-len(name)), 1)
	}
	const machineAt = 18
	forRISCV := shell[:machineAt] + string(binary.LittleEndian.AppendUint16(nil, uint16(elf.EM_RISCV))) + shell[machineAt+2:]

	for name, tt := range map[string]struct{ content, says string }{
		"a program":       {shell, ""},
		"a script":        {"#!/bin/sh -e\n", ""},
		"glibc on Alpine": {withLoader("/no/ld-linux.so"), "it needs glibc"},
		"musl on Debian":  {withLoader("/no/ld-musl.so"), "it needs the loader /no/ld-musl.so"},
		"another CPU":     {forRISCV, "built for another architecture, riscv"},
		"macOS":           {"\xcf\xfa\xed\xfe", "built for darwin"},
		"Windows":         {"MZ", "built for windows"},
		"a web page":      {"<html>", "neither a program nor a script"},
		"empty":           {"", "neither a program nor a script"},
		"CRLF":            {"#!/bin/sh\r\n", "Windows line ends"},
		"no interpreter":  {"#! /no/python\n", "a script for /no/python"},
	} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "mytool")
			testenv.Must(t, os.WriteFile(path, []byte(tt.content), 0o755))
			if err := CheckRunnable(path); tt.says == "" {
				testenv.Must(t, err)
			} else {
				wantFailure(t, err, report.ExecToolMissing, "mytool cannot run here", tt.says)
			}
		})
	}
}

func TestAPinnedToolThatCannotRunSaysSo(t *testing.T) {
	f := newFixture(t)
	_, err := f.ensure(f.publish([]byte("\xcf\xfa\xed\xfe"), ""))
	wantFailure(t, err, report.ExecToolMissing, "built for darwin")
}
