package tfstate

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"strings"
)

// errNoState never quotes what it was given, which may be a part of a state.
var errNoState = errors.New("that is not a state in a format that tfwrap knows")

// State is what tfwrap needs to know of a state. The zero value is that of a backend that holds none.
type State struct {
	Lineage string
	Serial  uint64
	// Encrypted is set for a state of which OpenTofu shows only the lineage and the serial.
	Encrypted bool
	Objects   []Object

	raw []byte
}

// Object is one thing that a state manages.
type Object struct {
	Address, Type string
	// ID is a Digest of its id, or "" if it has none. Content is one of all its attributes.
	ID, Content string
	Tainted     bool
}

type document struct {
	Version       int
	Lineage       string
	Serial        uint64
	EncryptedData string `json:"encrypted_data"`
	Resources     []struct {
		Module, Mode, Type, Name string
		Instances                []struct {
			Key        json.RawMessage `json:"index_key"`
			Status     string
			Attributes json.RawMessage
		}
	}
}

// Parse reads a state file's content.
func Parse(data []byte) (State, error) {
	if len(bytes.TrimSpace(data)) == 0 {
		return State{}, nil
	}
	var doc document
	if json.Unmarshal(data, &doc) != nil || doc.Version != 4 && doc.EncryptedData == "" {
		return State{}, errNoState
	}
	state := State{Lineage: doc.Lineage, Serial: doc.Serial, Encrypted: doc.EncryptedData != "", raw: data}
	for _, r := range doc.Resources {
		if r.Mode != "managed" {
			continue
		}
		for _, instance := range r.Instances {
			var attributes struct{ ID json.RawMessage }
			var compact bytes.Buffer
			_ = json.Unmarshal(instance.Attributes, &attributes)
			_ = json.Compact(&compact, instance.Attributes)
			state.Objects = append(state.Objects, Object{
				Address: strings.TrimPrefix(r.Module+"."+r.Type+"."+r.Name, ".") + index(instance.Key), Type: r.Type,
				ID: IDDigest(unquoted(attributes.ID)), Content: Digest(compact.String()), Tainted: instance.Status == "tainted",
			})
		}
	}
	return state, nil
}

// IDDigest returns an id as Object has it. Some providers give every object the same placeholder.
func IDDigest(id string) string {
	if slices.Contains([]string{"", "-", "none", "static", "id"}, id) {
		return ""
	}
	return Digest(id)
}

func unquoted(value json.RawMessage) string {
	var text string
	if json.Unmarshal(value, &text) != nil {
		return string(value)
	}
	return text
}

func index(key json.RawMessage) string {
	switch {
	case len(key) == 0:
		return ""
	case key[0] == '"':
		return "[" + strings.NewReplacer("${", "$${", "%{", "%%{").Replace(strconv.Quote(unquoted(key))) + "]"
	}
	return "[" + string(key) + "]"
}

// Exists is false for the state of a backend that has never been written to.
func (s State) Exists() bool { return s.Lineage != "" || len(s.Objects) > 0 }

// Has reports whether there is an object at an address.
func (s State) Has(address string) bool {
	return slices.ContainsFunc(s.Objects, func(o Object) bool { return o.Address == address })
}

// Lacks returns the addresses of the other state's objects that this one does not have, under any
// address. Objects are the same if their ids are, or without an id if all their attributes are.
func (s State) Lacks(other State) []string {
	identity := func(o Object) [2]string {
		if o.ID == "" {
			return [2]string{o.Type, o.Content}
		}
		return [2]string{o.Type, o.ID}
	}
	held := map[[2]string]int{}
	for _, o := range s.Objects {
		held[identity(o)]++
	}
	var lacking []string
	for _, o := range other.Objects {
		if held[identity(o)]--; held[identity(o)] < 0 {
			lacking = append(lacking, o.Address)
		}
	}
	return lacking
}

// Equal reports whether two states have the same objects, with the same attributes.
func (s State) Equal(other State) bool { return slices.Equal(s.Objects, other.Objects) }

// Next returns the same state with the next serial.
func (s State) Next() (State, error) {
	var fields map[string]json.RawMessage
	if json.Unmarshal(s.raw, &fields) != nil {
		return State{}, errNoState
	}
	fields["serial"] = strconv.AppendUint(nil, s.Serial+1, 10)
	data, err := json.Marshal(fields)
	if err != nil {
		return State{}, errNoState
	}
	return Parse(data)
}
