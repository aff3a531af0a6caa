// Package atomicfile replaces a file so that a reader sees its old content or its new, never a part.
package atomicfile

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// TempPattern matches, for filepath.Glob, what a killed writer may leave beside the file.
const TempPattern = ".tfwrap-*.tmp"

// Write is os.WriteFile made atomic. After a power cut the file may be empty; see WriteDurable.
func Write(path string, data []byte, perm fs.FileMode) error {
	return write(path, data, perm, false)
}

// WriteDurable is Write for content that must also survive a power cut. It waits for the disk.
func WriteDurable(path string, data []byte, perm fs.FileMode) error {
	return write(path, data, perm, true)
}

func write(path string, data []byte, perm fs.FileMode, durable bool) error {
	temp, err := os.CreateTemp(filepath.Dir(path), TempPattern)
	if err != nil {
		return fmt.Errorf("write %s: %w", path, err)
	}
	_, err = temp.Write(data)
	if err == nil && durable {
		err = temp.Sync()
	}
	if err = errors.Join(err, temp.Chmod(perm), temp.Close()); err == nil {
		err = os.Rename(temp.Name(), path)
	}
	if err != nil {
		_ = os.Remove(temp.Name())
		return fmt.Errorf("write %s: %w", path, err)
	}
	return nil
}

// Writer is Write or WriteDurable.
type Writer func(path string, data []byte, perm fs.FileMode) error

// WriteJSON stores a value, and makes its directory, which those who may read the file may enter.
func WriteJSON[T any](write Writer, path string, value T, perm fs.FileMode) error {
	data, err := json.Marshal(value)
	if err = errors.Join(err, os.MkdirAll(filepath.Dir(path), perm|perm&0o444>>2)); err != nil {
		return err
	}
	return write(path, data, perm)
}
