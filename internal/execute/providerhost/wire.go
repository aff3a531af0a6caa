package providerhost

import (
	"fmt"
	"iter"

	"google.golang.org/grpc/mem"
	"google.golang.org/protobuf/encoding/protowire"
)

// message is an encoded protocol buffer. The host passes messages on as they are and reads only
// the few fields that it needs, so it carries fields and methods that are newer than itself.
type message []byte

// fields yields every occurrence of a field: its content, or the encoding of a scalar.
// It stops at the first malformed byte.
func (m message) fields(want protowire.Number) iter.Seq[message] {
	return func(yield func(message) bool) {
		for rest := m; len(rest) > 0; {
			number, kind, size := protowire.ConsumeField(rest)
			if size < 0 {
				return
			}
			if number == want {
				_, _, tagSize := protowire.ConsumeTag(rest)
				value := rest[tagSize:size]
				if kind == protowire.BytesType {
					value, _ = protowire.ConsumeBytes(value)
				}
				if !yield(value) {
					return
				}
			}
			rest = rest[size:]
		}
	}
}

// pieces cuts the message into its encoded fields. What is malformed comes last, in one piece.
func (m message) pieces() iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for rest := m; len(rest) > 0; {
			_, _, size := protowire.ConsumeField(rest)
			if size < 0 {
				size = len(rest)
			}
			if !yield(rest[:size]) {
				return
			}
			rest = rest[size:]
		}
	}
}

// field returns the first occurrence of a field, or nil.
func (m message) field(number protowire.Number) message {
	for value := range m.fields(number) {
		return value
	}
	return nil
}

func (m message) has(number protowire.Number) bool { return m.field(number) != nil }

// integer returns a varint field: an integer, a bool or an enum.
func (m message) integer(number protowire.Number) uint64 {
	value, _ := protowire.ConsumeVarint(m.field(number))
	return value
}

// passThrough is the gRPC codec for *message.
type passThrough struct{}

// Name is that of the codec which the other side uses.
func (passThrough) Name() string { return "proto" }

func (passThrough) Marshal(v any) (mem.BufferSlice, error) {
	m, ok := v.(*message)
	if !ok {
		return nil, fmt.Errorf("cannot send a %T", v)
	}
	return mem.BufferSlice{mem.SliceBuffer(*m)}, nil
}

func (passThrough) Unmarshal(data mem.BufferSlice, v any) error {
	m, ok := v.(*message)
	if !ok {
		return fmt.Errorf("cannot receive a %T", v)
	}
	*m = data.Materialize()
	return nil
}
