package disk

import "time"

// Budget bounds a directory. Zero means no bound.
type Budget struct {
	MaxBytes int64
	MaxAge   time.Duration
}
