package providerhost

import (
	"testing"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/msgpack"
	"google.golang.org/protobuf/encoding/protowire"

	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

func TestTheMethodOfAnHTTPReadComesFromItsRequest(t *testing.T) {
	wrap := func(number protowire.Number, content []byte) []byte {
		return protowire.AppendBytes(protowire.AppendTag(nil, number, protowire.BytesType), content)
	}
	p := &provider{program: program{source: "registry.terraform.io/hashicorp/http"}}
	for _, tt := range []struct {
		method   cty.Value
		harmless bool
	}{
		{cty.NilVal, true}, // the first releases have no such argument
		{cty.NullVal(cty.String), true},
		{cty.StringVal("HEAD"), true},
		{cty.StringVal("POST"), false},
		{cty.UnknownVal(cty.String), false},
	} {
		attributes := map[string]cty.Value{
			"url": cty.StringVal("http://localhost"), "body": cty.NullVal(cty.String), "retry": cty.ListValEmpty(cty.EmptyObject),
			"request_headers": cty.MapVal(map[string]cty.Value{"method": cty.StringVal("GET")}),
		}
		if tt.method != cty.NilVal {
			attributes["method"] = tt.method
		}
		config := cty.ObjectVal(attributes)
		encoded, err := msgpack.Marshal(config, config.Type())
		testenv.Must(t, err)
		r := request{lookupMethod("/tfplugin5.Provider/ReadDataSource"), append(wrap(1, []byte("http")), wrap(2, wrap(1, encoded))...)}
		if call := p.describe(r); call.Harmless() != tt.harmless {
			t.Errorf("%#v: %+v", tt.method, call)
		}
	}
	if method := httpMethod(wrap(2, wrap(1, []byte("\xc1")))); method != "" {
		t.Errorf("a request that cannot be read has the method %q", method)
	}
}
