package e2e

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/tfwrap/tfwrap/internal/publish/comment"
	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/test/faulty"
	"github.com/tfwrap/tfwrap/internal/test/standin/github"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
	"github.com/tfwrap/tfwrap/internal/test/testenv/cluster"
)

// leakCheck is a sandbox with a pull request, and a search of all that tfwrap writes there.
type leakCheck struct {
	*testenv.Sandbox
	hub     *github.Server
	bundles int
}

func newLeakCheck(t *testing.T, cli testenv.CLI, providers ...testenv.Provider) *leakCheck {
	t.Parallel()
	c := &leakCheck{Sandbox: testenv.New(t, cli, providers...), hub: github.New(t)}
	c.Env = c.hub.Env(c.Env).With("TFWRAP_PR", "acme/infra#7").With("GITHUB_STEP_SUMMARY", c.Path("../summary.md"))
	return c
}

// wantNone searches tfwrap's part of a run's stderr, and all that has been stored or posted. It
// ignores blanks, since tfwrap wraps its text.
func (c *leakCheck) wantNone(stderr string, secrets ...string) {
	c.T.Helper()
	c.bundles++
	bundle := c.Path(fmt.Sprint("../bundle", c.bundles))
	c.Tfwrap("runs", "last", "--bundle", bundle).Want(0)
	_, own, _ := strings.Cut("\n"+stderr, "\ntfwrap: ")
	written := []string{own, testenv.ReadTree(c.T, bundle), c.Tfwrap("runs", "last").Stdout}
	entries, err := os.ReadDir(c.Home)
	testenv.Must(c.T, err)
	for _, entry := range entries {
		if entry.Name() != "recovery" && entry.Name() != "store" { // the rescued states, and the providers' binaries
			written = append(written, testenv.ReadTree(c.T, c.Home+"/"+entry.Name()))
		}
	}
	for _, pattern := range []string{"*/*.json", "*/*/*.json", "running/*/notes"} { // all of recovery but the states
		paths, _ := filepath.Glob(filepath.Join(c.Home, "recovery", pattern))
		for _, path := range paths {
			content, _ := os.ReadFile(path) // a trail may have ended since
			written = append(written, string(content))
		}
	}
	for _, name := range []string{"../report.json", "../summary.md"} {
		if testenv.Exists(c.Path(name)) {
			written = append(written, c.Read(name))
		}
	}
	for _, posted := range c.hub.Comments("acme/infra", 7) {
		written = append(written, posted.Body, fmt.Sprintf("%+v", comment.Parse(posted.Body)))
	}
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), "") }
	all := squeeze(strings.Join(written, "\n"))
	for _, secret := range secrets {
		inJSON, _ := json.Marshal(secret)
		for _, spelling := range []string{secret, strings.Trim(string(inJSON), `"`)} {
			if excerpt := testenv.Excerpt(all, squeeze(spelling)); excerpt != "" {
				c.T.Errorf("%s was written: %s", secret, excerpt)
			}
		}
	}
}

// fails runs a command in which Terraform prints each secret, and tfwrap none.
func (c *leakCheck) fails(args []string, secrets ...string) {
	c.T.Helper()
	run := c.Tfwrap(slices.Insert(args, 1, "-no-color")...).Want(1)
	testenv.Contains(c.T, strings.Join(strings.Fields(run.Stdout+run.Stderr), " "), secrets...)
	c.wantNone(run.Stderr, secrets...)
}

// generated returns the results of the random_password resources in the local state.
func (c *leakCheck) generated() (passwords []string) {
	var state struct {
		Resources []struct {
			Type      string
			Instances []struct{ Attributes struct{ Result any } }
		}
	}
	testenv.Must(c.T, json.Unmarshal([]byte(c.Read("terraform.tfstate")), &state))
	for _, resource := range state.Resources {
		if resource.Type == "random_password" {
			passwords = append(passwords, fmt.Sprint(resource.Instances[0].Attributes.Result))
		}
	}
	if len(passwords) == 0 {
		c.T.Fatal("the state has no password")
	}
	return passwords
}

// leakingRead prints the file leak as it fails.
const leakingRead = `
data "external" "leak" {
  program    = ["sh", "-c", "cat leak >&2; exit 1"]
  depends_on = [data.faulty_echo.x]
}
data "faulty_echo" "x" { name = "x" }
`

func TestNoSecretLeavesTerraformsOwnOutput(t *testing.T) {
	c := newLeakCheck(t, testenv.Terraform)
	// Most of these read like words, so that only knowing them hides them.
	secrets := []string{
		"env-9fT2kq7LwZ", "tfvar-Xc41/pQ+z8", "flag-walnut", "declared-maple", "block-cedar", "pin-willow", "url-poplar",
		"named-spruce", "automatic-larch", "json-hazel", "overridden-alder", "file-rowan", "inline-birch", "child-aspen",
		"ghp_0123456789abcdefghijABCDEFGHIJ012345",
	}
	faulty.UseAsAWS(c.Sandbox, testenv.External) // so that its answers are remembered
	c.Setenv("SERVICE_API_KEY", secrets[0])
	c.Setenv("TF_VAR_first", secrets[1])
	c.Write("terraform.tfvars", "third = \"declared-maple\"\ndb_password = \"named-spruce\"\nplain = \"overridden-alder\"")
	c.Write("x.auto.tfvars", "\ufeffplain = { deep = [\"automatic-larch\"] }")
	c.Write("more.json", `{"other": "json-hazel"}`)
	c.Write("pin", "pin-willow")
	c.Write("key", "file-rowan\n")
	c.Write("child/main.tf", "variable \"x\" {\n  sensitive = true\n  default = \"child-aspen\"\n}")
	c.Write("main.tf", faulty.RequireAsAWS+leakingRead+`
variable "first" {}
variable "second" {}
variable "third" { sensitive = true }
variable "db_password" {}
variable "plain" {}
variable "other" {}
locals { key = sensitive(file("key")) }
resource "terraform_data" "x" { input = sensitive("inline-birch") }
module "child" { source = "./child" }
provider "faulty" {
  password = "block-cedar"
  auth     = { pin = trimspace(file("pin")) }
}
`)
	encoded := []string{base64.StdEncoding.EncodeToString([]byte(secrets[0])), url.QueryEscape(secrets[1])}
	others := slices.DeleteFunc(slices.Concat(secrets, encoded), func(secret string) bool { return secret == "url-poplar" })
	c.Write("leak", "the service refused https://robot:url-poplar@db.example.com/x after "+strings.Join(others, " "))

	for _, down := range []bool{false, true} {
		c.hub.SetDown(down)
		c.fails([]string{"plan", "-var=second=flag-walnut", "-var-file=more.json"}, slices.Concat(secrets, encoded)...)
	}
	testenv.Contains(t, c.hub.Only("acme/infra", 7), "the service refused", "db.example.com")
	c.wantNone("", github.Token)
}

func TestVariablesThatCannotBeReadAreNotQuoted(t *testing.T) {
	c := newLeakCheck(t, testenv.Terraform)
	c.Write("main.tf", `
variable "login" { sensitive = true }
output "x" { value = file(nonsensitive(var.login)) }`)

	for _, broken := range []string{`login = "walnut" "cedar`, "login = walnut"} {
		c.Write("prod.vars", broken+"\n")
		c.fails([]string{"plan", "-var-file=prod.vars"}, "walnut")
		testenv.Contains(t, fmt.Sprint(c.Report().Findings), "prod.vars")
		log := c.Write("../bare.log", c.Bare("plan", "-var-file=prod.vars").Stderr)
		testenv.Lacks(t, c.Tfwrap("explain", log).Want(0).Stdout, "walnut")
	}

	piped := c.Command(testenv.Tfwrap(t), "plan", "-no-color", "-var-file=/dev/stdin")
	piped.Stdin = strings.NewReader(`login = "correct-horse-battery"`)
	run := testenv.Run(t, piped).Want(1)
	testenv.Contains(t, run.Stderr, "correct-horse-battery")
	c.wantNone(run.Stderr, "correct-horse-battery")
	testenv.Contains(t, fmt.Sprint(c.Report().Findings), "Invalid function argument", "main.tf")
}

func TestAGeneratedPasswordStaysOutOfEveryKindOfRun(t *testing.T) {
	c := newLeakCheck(t, testenv.Terraform, testenv.Random, testenv.External)
	const passwords = `
resource "random_password" "usual" { length = 16 }
resource "random_password" "wordlike" {
  length  = 7
  special = false
  upper   = false
  numeric = false
}
locals { both = nonsensitive("${random_password.usual.result} ${random_password.wordlike.result}") }
`
	c.Write("main.tf", passwords+`
resource "terraform_data" "x" {
  provisioner "local-exec" {
    command     = "echo login refused for \"$BOTH\"; exit 3"
    environment = { BOTH = local.both }
  }
}`)
	made := c.Tfwrap("apply", "-auto-approve", "-no-color").Want(1)
	secrets := c.generated()
	testenv.Contains(t, made.Stderr, secrets...)
	c.wantNone(made.Stderr, secrets...)
	wantFirstFinding(c.Sandbox, report.ExecToolFailed, "terraform_data.x", "exit code 3")

	// A hosted plan has seen both in the refresh, and so can quote the rest.
	c.Write("main.tf", passwords+`data "external" "x" { program = ["sh", "-c", "echo login refused for \"$0\" >&2; exit 1", local.both] }`)
	c.fails([]string{"plan"}, secrets...)
	testenv.Contains(t, fmt.Sprint(wantMode(c.Sandbox, report.Hosted).Findings), "login refused for")

	// The error is not a command's, and comes only at apply. The saved plan tells what to hide.
	c.Write("main.tf", passwords+`resource "terraform_data" "y" {
  input = timestamp()
  lifecycle {
    postcondition {
      condition     = self.output == ""
      error_message = "Login refused for ${local.both} today."
    }
  }
}`)
	c.Tfwrap("plan", "-out=saved").Want(0)
	run := c.Tfwrap("apply", "-no-color", "saved").Want(1)
	testenv.Contains(t, run.Stderr, secrets...)
	c.wantNone(run.Stderr, secrets...)
	testenv.Contains(t, fmt.Sprint(c.Report().Findings), "Login refused for")

	beneath := c.Tfwrap("exec", "--", "terraform", "apply", "-auto-approve", "-no-color", "-target=terraform_data.y").Want(1)
	c.wantNone(beneath.Stderr, secrets[0])
}

func TestAKilledRunHasStoredNoSecret(t *testing.T) {
	t.Parallel()
	for _, command := range [][]string{{"plan"}, {"apply", "-auto-approve"}} {
		t.Run(command[0], func(t *testing.T) {
			c := newLeakCheck(t, testenv.Terraform)
			provider := faulty.Use(c.Sandbox)
			c.Write("terraform.tfvars", `tool = "walnut-cedar"`)
			c.Write("main.tf", faulty.Require+`
variable "tool" { sensitive = true }
data "faulty_echo" "x" { name = "x" }
resource "terraform_data" "x" {
  provisioner "local-exec" { command = "${var.tool} login" }
}`)
			provider.Always("Read x", faulty.Hang)
			job := testenv.Start(t, c.Command(testenv.Tfwrap(t), command...))
			provider.Await("Read x")
			testenv.Eventually(t, "the warning is in the journal", func() bool {
				return strings.Contains(testenv.ReadTree(t, c.Home+"/journal"), string(report.ExecToolMissing))
			})
			job.SignalGroup(syscall.SIGKILL)
			provider.Heal("Read x")
			job.Wait()
			c.wantNone("", "walnut-cedar")
			c.Tfwrap("validate") // reports the dead run
			c.wantNone("", "walnut-cedar")
			testenv.Lacks(t, c.Tfwrap("doctor").Stdout, "walnut-cedar")
		})
	}
}

func TestAPanicsOwnMessageIsQuotedOnlyIfTheBareCommandPrintsIt(t *testing.T) {
	t.Parallel()
	for _, cli := range []testenv.CLI{testenv.Terraform, testenv.Tofu} {
		t.Run(cli.String(), func(t *testing.T) {
			c := newLeakCheck(t, cli)
			provider := faulty.Use(c.Sandbox)
			c.Write("main.tf", faulty.Require+`data "faulty_echo" "x" { name = "walnut" }`)
			provider.Once("Read walnut", faulty.Panic)
			c.wantNone(c.Tfwrap("plan").Want(0).Stderr, "Read walnut")
			wantFirstFinding(c.Sandbox, report.ProviderPanic, "fault.go:", "main.suffer(")

			provider.Always("Read walnut", faulty.Panic)
			failed, bare := c.Tfwrap("plan").Want(1), c.Bare("plan").Want(1)
			if strings.Contains(bare.Stderr, "Read walnut") != (cli == testenv.Terraform) {
				t.Errorf("the bare command printed: %s", bare.Stderr)
			}
			if cli == testenv.Terraform {
				wantFirstFinding(c.Sandbox, report.ProviderPanic, "panic: faulty: Read walnut")
			} else {
				testenv.Lacks(t, failed.Stderr, "Read walnut")
				c.wantNone(failed.Stderr, "Read walnut")
			}
		})
	}
}

// testKubernetesSecrets checks that neither the provider's log nor its credential tool is quoted.
func testKubernetesSecrets(t *testing.T, k *cluster.Cluster) {
	const password = `resource "random_password" "db" { length = 20 }` + "\n"
	project := func(t *testing.T, login, resources string) (*leakCheck, *faulty.Control) {
		c := newLeakCheck(t, testenv.Terraform)
		control := faulty.Use(c.Sandbox, testenv.Kubernetes, testenv.Random)
		c.Write("main.tf", faulty.Require+fmt.Sprintf("provider \"kubernetes\" {\nhost = %q\ncluster_ca_certificate = %q\n%s\n}\n", k.URL, k.CA, login)+resources)
		return c, control
	}
	admin := fmt.Sprintf("token = %q", cluster.AdminToken)

	t.Run("an interrupted plan", func(t *testing.T) {
		c, control := project(t, admin, password+`
resource "kubernetes_config_map_v1" "app" {
  metadata { name = "app" }
  data = { LOG_LEVEL = "error", DB = random_password.db.result, NOTE = "walnut-cedar" }
}
data "faulty_echo" "x" { name = kubernetes_config_map_v1.app.metadata[0].name }
data "kubernetes_namespace_v1" "later" { # keeps the provider running
  metadata { name = data.faulty_echo.x.name == "" ? "" : "default" }
}`)
		c.Tfwrap("apply", "-auto-approve").Want(0)
		control.Reset()
		control.Always("Read app", faulty.Hang)
		job := testenv.Start(t, c.Command(testenv.Tfwrap(t), "plan", "-no-color"))
		control.Await("Read app")
		job.Signal(syscall.SIGINT)
		job.Wait().Want(1)
		wantFirstFinding(c.Sandbox, report.ProcessKilled, "interrupted by SIGINT")
		c.wantNone(job.Output(), append(c.generated(), "walnut-cedar", "last logged")...)
	})
	t.Run("an apply that waits for a job", func(t *testing.T) {
		c, _ := project(t, admin, password+`
resource "kubernetes_job_v1" "migrate" {
  metadata { name = "migrate" }
  spec {
    template {
      metadata {}
      spec {
        restart_policy = "Never"
        container {
          name  = "migrate"
          image = "migrate"
          env {
            name  = "ON_ERROR"
            value = random_password.db.result
          }
        }
      }
    }
  }
  timeouts { create = "10m" }
}`)
		job := testenv.Start(t, c.Command(testenv.Tfwrap(t), "apply", "-auto-approve", "-no-color"))
		testenv.Eventually(t, "the job exists", func() bool {
			return k.Do(http.MethodGet, "/apis/batch/v1/namespaces/default/jobs/migrate", "").Status == http.StatusOK
		})
		job.Await("kubernetes_job_v1.migrate: Creating...")
		job.Signal(syscall.SIGTERM)
		job.Await("Interrupt received")
		// The provider goes on waiting, and no controller will ever finish the job.
		k.Do(http.MethodDelete, "/apis/batch/v1/namespaces/default/jobs/migrate?propagationPolicy=Background", "")
		job.Wait().Want(1)
		wantFirstFinding(c.Sandbox, report.ProcessKilled, "creating kubernetes_job_v1.migrate")
		c.wantNone(job.Output(), append(c.generated(), "ON_ERROR")...)
	})
	t.Run("a credential script that traces itself", func(t *testing.T) {
		c, _ := project(t, `exec {
  api_version = "client.authentication.k8s.io/v1beta1"
  command     = "sh"
  args        = ["login.sh"]
}`, `data "kubernetes_namespace_v1" "x" {
  metadata { name = "default" }
}`)
		c.Write("login.sh", "set -x\nKEY=walnut-cedar\necho \"An error occurred (ExpiredToken) when calling the AssumeRole operation: $KEY\" >&2\nexit 7\n")
		for _, command := range [][]string{{"plan"}, {"apply", "-auto-approve"}} {
			c.wantNone(c.Tfwrap(command...).Want(1).Stderr, "walnut-cedar")
			wantFirstFinding(c.Sandbox, report.ExecToolFailed, "exit code 7", "the AWS session has expired")
		}
	})
}

func TestAThrottledRunThatIsInterruptedNamesTheStatusAndNotTheAnswer(t *testing.T) {
	c := newLeakCheck(t, testenv.Terraform)
	provider := faulty.Use(c.Sandbox)
	c.Write("main.tf", faulty.Require+`data "faulty_echo" "x" { name = "x" }`)
	provider.Always("Read x", faulty.Throttled)
	job := testenv.Start(t, c.Command(testenv.Tfwrap(t), "plan", "-no-color"))
	provider.Await(faulty.Logged)
	job.Signal(syscall.SIGINT)
	job.Wait().Want(1)
	wantFirstFinding(c.Sandbox, report.ProcessKilled, "last logged an error", "status 503")
	c.wantNone(job.Output(), "walnut-cedar")
}

func TestATimeLimitNamesTheProgramAndNotItsArguments(t *testing.T) {
	c := newLeakCheck(t, testenv.Terraform, testenv.External)
	c.Write("main.tf", `data "external" "x" { program = ["sh", "wait.sh"] }`)
	c.Write("wait.sh", `exec sh -c 'echo walnut-cedar >&2; while :; do sleep 1; done' walnut-cedar`)
	c.Tfwrap("init").Want(0)
	withPolicy(c.Sandbox, `time_limits = { plan = "3s" }`)
	run := c.Tfwrap("plan", "-no-color").Want(1)
	wantFirstFinding(c.Sandbox, report.Timeout, "time limit")
	testenv.Lacks(t, fmt.Sprint(c.Report().Findings[0]), "walnut-cedar")
	c.wantNone(run.Stderr, "while :")
}

func TestAnApplyKnowsWhatItsSavedPlanMarksSensitive(t *testing.T) {
	t.Parallel()
	for _, cli := range []testenv.CLI{testenv.Terraform157, testenv.Terraform, testenv.Tofu} {
		t.Run(cli.String(), func(t *testing.T) {
			c := newLeakCheck(t, cli)
			// tfwrap cannot evaluate strrev, and the results read like words.
			const old = `resource "terraform_data" "old" { input = { list = ["kept", sensitive(strrev("tunlaw"))] } }`
			c.Write("main.tf", old)
			c.Tfwrap("apply", "-auto-approve").Want(0)
			c.Write("main.tf", old+`
variable "login" {}
resource "terraform_data" "new" {
  input = sensitive(strrev("tunlezah"))
  lifecycle {
    postcondition {
      condition     = self.id == ""
      error_message = "Refused: kept, ${strrev("tunlaw")}, ${strrev("tunlezah")}, ${var.login}."
    }
  }
}`)
			c.Bare("plan", "-out=saved", "-var=login=chestnut").Want(0)
			c.fails([]string{"apply", "saved"}, "walnut", "hazelnut", "chestnut")
			testenv.Contains(t, fmt.Sprint(c.Report().Findings), "Refused: kept")
		})
	}
}

// otherState is a state whose output db_password is the argument.
const otherState = `{"version": 4, "serial": 1, "lineage": "x", "outputs": {"db_password": {"value": %q, "type": "string", "sensitive": true}}}`

const readsOtherState = `
data "terraform_remote_state" "db" {
  backend = "local"
  config  = { path = "other.tfstate" }
}
`

func TestAnotherStatesPasswordIsNotQuoted(t *testing.T) {
	c := newLeakCheck(t, testenv.Terraform, testenv.Random)
	secrets := []string{"q7#Vx!2m(Rz&9Lp", "9f86d081884c7d659a2feaa0c55ad015", "3f2b8c1e-7a4d-4e9b-b1c6-5d8e2f0a9c37", "correct-horse-battery", "hunter2"}
	c.Write("other.tfstate", fmt.Sprintf(otherState, strings.Join(secrets, " ")))
	c.Write("main.tf", readsOtherState+`
resource "random_id" "x" { byte_length = 2 }
output "x" { value = file(data.terraform_remote_state.db.outputs.db_password) }`)
	c.fails([]string{"plan"}, secrets...)
	testenv.Contains(t, fmt.Sprint(wantMode(c.Sandbox, report.Hosted).Findings), "no file exists", "outputs.db_password")
}

func TestCredentialsThatOnlyInitWasGivenAreNotQuoted(t *testing.T) {
	c := newLeakCheck(t, testenv.Terraform)
	var broken atomic.Bool
	backend := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if broken.Load() || r.Method != http.MethodGet {
			panic(http.ErrAbortHandler)
		}
		w.WriteHeader(http.StatusNotFound)
	}))
	defer backend.Close()
	const secret = "correct-horse-battery"
	c.Write("main.tf", "terraform {\n  backend \"http\" { retry_max = 0 }\n}\n"+`resource "terraform_data" "x" {}`)
	c.Bare("init", "-backend-config=address="+backend.URL+"/state?code="+secret).Want(0)
	c.fails([]string{"apply", "-auto-approve"}, secret)
	pushed := c.Tfwrap("recover", "push").Want(1)
	testenv.Contains(t, pushed.Stderr, "/state?code=***")
	c.wantNone(pushed.Stderr, secret)

	broken.Store(true)
	c.wantNone(c.Tfwrap("state", "pull").Want(1).Stderr, secret)
	testenv.Contains(t, fmt.Sprint(c.Report().Findings), "/state?code=***")
}

// Each run has an error that holds a secret of each origin, and a provider that has logged another.
func TestNoOriginLeaksUnderAnyEnding(t *testing.T) {
	t.Parallel()
	const configuration = faulty.Require + readsOtherState + `
variable "declared" { sensitive = true }
variable "db_password" {}
data "local_sensitive_file" "x" { filename = "key" }
data "external" "leak" {
  program = ["sh", "-c", "echo refused \"$@\" $SERVICE_TOKEN >&2; touch leaked; exit 1", "sh", var.declared, var.db_password,
    sensitive(file("pin")), data.local_sensitive_file.x.content, data.terraform_remote_state.db.outputs.db_password]
}
data "faulty_echo" "x" { name = "x" }
`
	secrets := []string{"hunter2", "correct-horse-battery", "q7#Vx!2m(Rz&9Lp", "maple-aspen-rowan",
		"9f86d081884c7d659a2feaa0c55ad015", "3f2b8c1e-7a4d-4e9b-b1c6-5d8e2f0a9c37", "walnut-cedar"}
	endings := map[string]func(*testenv.Job){
		"failure":    func(*testenv.Job) {},
		"time limit": nil,
		"interrupt":  func(job *testenv.Job) { job.Signal(syscall.SIGINT) },
		"kill":       func(job *testenv.Job) { job.Signal(syscall.SIGKILL) },
	}
	for ending, end := range endings {
		for _, command := range [][]string{{"plan", "-no-color"}, {"apply", "-no-color", "-auto-approve"}} {
			if end == nil && command[0] == "apply" {
				continue
			}
			t.Run(command[0]+" "+ending, func(t *testing.T) {
				c := newLeakCheck(t, testenv.Terraform)
				provider := faulty.Use(c.Sandbox, testenv.External, testenv.Local)
				c.Write("main.tf", configuration)
				c.Setenv("TF_VAR_declared", secrets[0])
				c.Write("terraform.tfvars", fmt.Sprintf("db_password = %q", secrets[1]))
				c.Write("pin", secrets[2])
				c.Write("key", secrets[3])
				c.Write("other.tfstate", fmt.Sprintf(otherState, secrets[4]))
				c.Setenv("SERVICE_TOKEN", secrets[5])
				provider.Always("Read x", faulty.Throttled)
				if end == nil { // on a slow machine the limit comes first, and the run has less to hide
					c.Tfwrap("init").Want(0)
					withPolicy(c.Sandbox, `time_limits = { plan = "4s" }`)
				}
				job := testenv.Start(t, c.Command(testenv.Tfwrap(t), command...))
				if end != nil {
					provider.Await(faulty.Logged)
					testenv.Eventually(t, "the program has failed", func() bool { return testenv.Exists(c.Path("leaked")) })
					end(job)
					provider.Heal("Read x")
				}
				job.Wait()
				if ending == "failure" {
					testenv.Contains(t, job.Output(), secrets[:6]...)
				}
				c.wantNone(job.Output(), secrets...)
				if ending == "kill" {
					c.wantNone(c.Tfwrap("recover").Want(0).Stderr, secrets...) // which reports the dead run
				}
			})
		}
	}
}
