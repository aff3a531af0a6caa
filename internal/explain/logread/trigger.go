package logread

import (
	"encoding/binary"
	"sync"
)

// triggers are the words without which a line changes nothing while no error is being read.
// Each has four bytes or more.
var triggers = []string{
	"Error", "ERRO", "error:", "error(s)", "errors occ", "=error", "=fatal", `"error"`, "Failed to ", "Failed**",
	"panic:", "fatal error", "CRASH", "Stack trace", "Warning:", "signal: ",
	"<<EOT", "<<-EOT", "complete!", "Plan: ", "No changes.", "initialized!", "Success!",
	`"lineage`, "╷\x1b", "\\u2502",
}

const triggerBits = 14

// triggerStarts marks the hashes of the triggers' first four bytes.
var triggerStarts = sync.OnceValue(func() *[1 << triggerBits]bool {
	var table [1 << triggerBits]bool
	for _, word := range triggers {
		table[triggerHash([]byte(word))] = true
	}
	return &table
})

func triggerHash(b []byte) uint32 {
	return binary.LittleEndian.Uint32(b) * 2654435761 >> (32 - triggerBits)
}

// hasTrigger is all the work that a line of clean output costs: one pass, with no allocation.
func hasTrigger(line []byte) bool {
	starts := triggerStarts()
	for ; len(line) >= 4; line = line[1:] {
		if !starts[triggerHash(line)] {
			continue
		}
		for _, word := range triggers {
			if word[0] == line[0] && len(line) >= len(word) && string(line[:len(word)]) == word {
				return true
			}
		}
	}
	return false
}
