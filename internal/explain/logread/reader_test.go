package logread

import (
	"slices"
	"testing"
)

func TestWhatAnErrorIsAbout(t *testing.T) {
	const list = "Error: 1 error occurred:\n"
	for _, c := range []struct{ log, resource, provider, message string }{
		{list + "* aws_instance.web: it failed", "aws_instance.web", "", "it failed"},
		{list + "* module.a.aws_instance.web.0 (destroy): it failed: twice", "module.a.aws_instance.web.0", "", "it failed: twice"},
		{list + "* aws_iam_saml_provider.sso: it failed", "aws_iam_saml_provider.sso", "", "it failed"},
		{list + "* module.a.provider.aws: it failed", "", "provider.aws", "it failed"},
		{list + "* module.a.output.b.c: it failed", "", "", "it failed"},
		{`Error: no with a_b.c["x] y"], on main.tf`, `a_b.c["x] y"]`, "", `no with a_b.c["x] y"], on main.tf`},
		{"Error: no with that, on purpose", "", "", "no with that, on purpose"},
		{"\x1b[0KError: \x1b[0Kit failed", "", "", "it failed"},
		{"\x1b_bk;t=1\x07Error: it \x1b]8;;https://example.com\x1b\\failed", "", "", "it failed"},
		{"step 1\n\ufeffError: it failed", "", "", "it failed"},
		{"\xfe\xff\x00E\x00r\x00r\x00o\x00r\x00:\x00 \x00n\x00o", "", "", "no"},
		{"\ufffd[31mError: \ufffd[0mit failed", "", "", "it failed"},
	} {
		var r Reader
		for i := range len(c.log) {
			_, _ = r.Write([]byte{c.log[i]})
		}
		all := slices.DeleteFunc(r.Diagnostics(), func(d Diagnostic) bool { return d.Origin != Stated })
		if d := all[len(all)-1]; d.Resource != c.resource || d.Provider != c.provider || d.Message != c.message {
			t.Errorf("%q gives %+v", c.log, d)
		}
	}
}
