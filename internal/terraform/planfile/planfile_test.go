package planfile

import (
	"maps"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/msgpack"

	"github.com/tfwrap/tfwrap/internal/terraform"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

const configuration = `
variable "short" {}
variable "long" { default = "" }
resource "terraform_data" "kept" {}
resource "terraform_data" "updated" { input = var.short }
resource "terraform_data" "replaced" { triggers_replace = var.short }
resource "terraform_data" "swapped" { for_each = toset([var.short]) }
`

func TestRealPlans(t *testing.T) {
	for _, cli := range testenv.CLIs {
		s := testenv.New(t, cli)
		s.Write("main.tf", configuration)
		s.Bare("apply", "-auto-approve", "-var=short=a").Want(0)
		s.Bare("plan", "-out=plan", "-var=short=b", "-var=long="+strings.Repeat("x", 200)).Want(0)

		want := map[string]terraform.Actions{
			"terraform_data.updated": terraform.Update, "terraform_data.replaced": terraform.Create | terraform.Delete,
			`terraform_data.swapped["a"]`: terraform.Delete, `terraform_data.swapped["b"]`: terraform.Create,
		}
		if got := Changes(s.Path("plan")); !maps.Equal(got, want) {
			t.Errorf("%v: changes %v, want %v", cli, got, want)
		}
		variables := Variables(s.Path("plan"), 100)
		if short, err := msgpack.Unmarshal(variables["short"], cty.DynamicPseudoType); err != nil || short.AsString() != "b" {
			t.Errorf("%v: short is %#v, %v", cli, short, err)
		}
		if long, ok := variables["long"]; !ok || long != nil {
			t.Errorf("%v: a value past the limit is %q, %t", cli, long, ok)
		}
		for _, notAPlan := range []string{"main.tf", "missing", "."} {
			if Changes(s.Path(notAPlan)) != nil || Variables(s.Path(notAPlan), 100) != nil {
				t.Errorf("%s was read as a plan", notAPlan)
			}
		}
	}
}
