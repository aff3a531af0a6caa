package planfile

import (
	"encoding/json"
	"io"

	ctyjson "github.com/zclconf/go-cty/cty/json"
	"github.com/zclconf/go-cty/cty/msgpack"
	"google.golang.org/protobuf/encoding/protowire"
)

const (
	fieldTargets, fieldExcludes, fieldBackend, fieldMode = 5, 6, 13, 17 // of the plan; only OpenTofu has excludes
	fieldType, fieldConfig, fieldWorkspace               = 1, 2, 3      // of its backend
	refreshOnlyMode                                      = 2

	// longestConfig has room for certificates and a key file.
	longestConfig = 256 << 10
)

// Settings say how a plan was made.
type Settings struct {
	// Backend is the type of the backend to which the plan is applied, whichever the directory has.
	// Config is its arguments as a JSON object, which may hold credentials.
	Backend, Workspace string
	Config             json.RawMessage
	// Partial is set for a plan that was limited to some resources, or to refreshing.
	Partial bool
}

// ReadSettings returns false for a plan that cannot be read.
func ReadSettings(path string) (Settings, bool) {
	var s Settings
	whole := readFields(path, func(field protowire.Number, value uint64, body io.Reader) {
		switch field {
		case fieldTargets, fieldExcludes:
			s.Partial = true
		case fieldMode:
			s.Partial = s.Partial || value == refreshOnlyMode
		case fieldBackend:
			eachField(body, s.readBackend)
		}
	})
	return s, whole && (s.Backend == "" || s.Config != nil)
}

func (s *Settings) readBackend(field protowire.Number, _ uint64, body io.Reader) {
	switch field {
	case fieldType:
		s.Backend = string(contents(body, longestName))
	case fieldWorkspace:
		s.Workspace = string(contents(body, longestName))
	case fieldConfig:
		eachField(body, func(field protowire.Number, _ uint64, body io.Reader) {
			if field == fieldMsgpack {
				s.Config = asJSON(contents(body, longestConfig))
			}
		})
	}
}

func asJSON(encoded []byte) json.RawMessage {
	implied, err := msgpack.ImpliedType(encoded)
	if err != nil {
		return nil
	}
	value, err := msgpack.Unmarshal(encoded, implied)
	if err != nil {
		return nil
	}
	document, _ := ctyjson.SimpleJSONValue{Value: value}.MarshalJSON()
	return document
}
