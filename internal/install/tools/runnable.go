package tools

import (
	"bytes"
	"cmp"
	"debug/elf"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/tfwrap/tfwrap/internal/config"
	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/terraform"
)

const otherBuild = "Use the build for " + terraform.Platform + "."

// CheckRunnable says, without running it, why a program cannot run on this machine, where the
// system would say only "no such file" or "exec format error". It returns nil when in doubt.
func CheckRunnable(path string) error {
	problem, fix := examine(path)
	if problem == "" {
		return nil
	}
	return &report.Failure{
		Cause: report.ExecToolMissing, Fix: fix,
		Err: fmt.Errorf("%s cannot run here: %s", filepath.Base(path), problem),
	}
}

func examine(path string) (problem, fix string) {
	info, err := os.Stat(path)
	switch {
	case err != nil || !info.Mode().IsRegular():
		return "there is no such file as " + path, "Install it, or pin it in " + config.RepoFile + "."
	case info.Mode()&0o111 == 0:
		return "it is not marked executable", "Run chmod +x on " + path + "."
	case errors.Is(unix.Access(path, unix.X_OK), fs.ErrPermission):
		return "its file system is mounted noexec, or this user may not execute it", "Keep " + path + " where programs may run."
	}
	file, err := os.Open(path)
	if err != nil {
		return "", ""
	}
	defer file.Close()
	head := make([]byte, 256)
	n, _ := io.ReadFull(file, head)
	if line, ok := bytes.CutPrefix(head[:n], []byte("#!")); ok {
		return examineScript(string(line))
	}
	switch system := systemOf(head); {
	case system != "linux" && emulated(head):
	case system == "":
		return "it is neither a program nor a script that starts with #!", "Check that it is the program itself, a zip or a tar.gz."
	case system != runtime.GOOS:
		return fmt.Sprintf("it is built for %s, and this machine is %s", system, terraform.Platform), otherBuild
	case system == "linux":
		return examineELF(file, head)
	}
	return "", ""
}

func systemOf(head []byte) string {
	switch magic := string(head[:4]); {
	case magic == elf.ELFMAG:
		return "linux"
	case magic == "\xcf\xfa\xed\xfe", magic == "\xca\xfe\xba\xbe":
		return "darwin"
	case strings.HasPrefix(magic, "MZ"):
		return "windows"
	}
	return ""
}

func examineScript(text string) (problem, fix string) {
	line, _, _ := strings.Cut(text, "\n")
	if strings.HasSuffix(line, "\r") {
		return "it is a script with Windows line ends", "Save it with LF line ends."
	}
	if words := strings.Fields(line); len(words) > 0 && missing(words[0]) {
		return fmt.Sprintf("it is a script for %s, which this machine lacks", words[0]), "Install " + words[0] + "."
	}
	return "", ""
}

func examineELF(file io.ReaderAt, head []byte) (problem, fix string) {
	var order binary.ByteOrder = binary.LittleEndian
	if elf.Data(head[elf.EI_DATA]) == elf.ELFDATA2MSB {
		order = binary.BigEndian
	}
	machine := elf.Machine(order.Uint16(head[18:]))
	arch := cmp.Or(map[elf.Machine]string{
		elf.EM_X86_64: "amd64", elf.EM_386: "386", elf.EM_AARCH64: "arm64", elf.EM_ARM: "arm", elf.EM_S390: "s390x",
	}[machine], strings.ToLower(strings.TrimPrefix(machine.String(), "EM_")))
	if arch != runtime.GOARCH && !slices.Contains([]string{"386 on amd64", "arm on arm64"}, arch+" on "+runtime.GOARCH) {
		if emulated(head) { // and the emulator may bring its own loader
			return "", ""
		}
		return fmt.Sprintf("it is built for another architecture, %s, and this machine is %s", arch, runtime.GOARCH), otherBuild
	}
	switch loader := loaderOf(file); {
	case !missing(loader):
		return "", ""
	case strings.Contains(loader, "ld-linux"):
		return fmt.Sprintf("it needs glibc (%s), which this machine lacks; Alpine has musl instead", loader),
			"Use a static or musl build, the distribution's own package, or a Debian-based image."
	default:
		return fmt.Sprintf("it needs the loader %s, which this machine lacks", loader), "Use a static build, or one for this machine's C library."
	}
}

// loaderOf returns the dynamic loader that an ELF program names, or "".
func loaderOf(file io.ReaderAt) string {
	program, err := elf.NewFile(file)
	if err != nil {
		return ""
	}
	for _, segment := range program.Progs {
		if segment.Type == elf.PT_INTERP {
			name, _ := io.ReadAll(io.LimitReader(segment.Open(), 1024))
			loader, _, _ := strings.Cut(string(name), "\x00")
			return loader
		}
	}
	return ""
}

func missing(path string) bool {
	_, err := os.Stat(path)
	return filepath.IsAbs(path) && errors.Is(err, fs.ErrNotExist)
}
