package preflight

import (
	"fmt"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/hashicorp/go-version"

	"github.com/tfwrap/tfwrap/internal/endpoint/kube"
	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/terraform/args"
	"github.com/tfwrap/tfwrap/internal/terraform/module"
)

const execGroup = "client.authentication.k8s.io/"

func (c *checker) clusters(blocks []module.Block) {
	for _, block := range blocks {
		if !block.Active || c.onlyRenders(block) {
			continue
		}
		access := kube.Resolve(block, c.Env, c.Dir)
		c.kubeconfig(block, access)
		if access.Exec != nil && access.Exec.Certain && !module.HasGap(access.Exec.APIVersion) {
			c.apiVersion(block, access.Exec)
		}
	}
}

// onlyRenders reports whether a helm provider is there just for helm_template, which needs no cluster.
func (c *checker) onlyRenders(block module.Block) bool {
	return block.Provider == "helm" && slices.Contains(c.Module.DataSourceTypes, "helm_template") &&
		!slices.Contains(c.Module.ResourceTypes, "helm_release")
}

func (c *checker) kubeconfig(block module.Block, access kube.Access) {
	subject, fault := "kubeconfig of "+block.Address, access.Fault
	switch {
	case fault == nil && access.Server.Kubeconfig != "":
		c.list.Pass(subject, access.Server.Kubeconfig)
	case fault == nil:
	case fault.Files == nil && c.lockedBefore(block.Provider, "2.0.0"): // these still read KUBECONFIG
	case fault.Files != nil && (c.made().anyKubeconfig || slices.ContainsFunc(fault.Files, c.made().mayInclude)):
		c.list.Skip(subject, "it is not usable now, but the run may write it")
	default:
		finding := report.Finding{
			Cause: report.KubeconfigMissing, Severity: report.Error, Rule: string(fault.Kind), Fix: fault.Fix,
			Summary: "the " + block.Provider + " provider " + fault.Problem, Evidence: []string{block.String(), fault.Evidence},
		}
		if fault.Kind == kube.OwnCluster {
			finding.Severity = report.Info
		}
		c.list.Fail(subject, finding)
	}
}

func (c *checker) apiVersion(block module.Block, exec *kube.Exec) {
	// The first release of each that is known to refuse v1alpha1.
	removedIn := map[string]string{"helm": "2.6.0", "kubernetes": "2.17.0", "kubectl": "1.15.0"}[block.Provider]
	subject, asked := "exec API version of "+block.Address, exec.APIVersion
	alpha := asked == execGroup+"v1alpha1"
	switch {
	case asked == execGroup+"v1", asked == execGroup+"v1beta1", alpha && c.lockedBefore(block.Provider, removedIn):
		c.list.Pass(subject, strings.TrimPrefix(asked, execGroup))
		return
	case asked == "", removedIn == "" && !strings.HasPrefix(asked, "client.authentication"):
		return
	}
	finding := report.Finding{
		Cause: report.ExecAPIVersion, Severity: report.Error, Rule: "exec-api-version", Subject: asked,
		Summary:  fmt.Sprintf("the %s provider's exec plugin asks for %s, which does not exist", block.Provider, asked),
		Evidence: []string{block.String()}, Fix: `Set api_version = "` + execGroup + `v1beta1".`,
	}
	if alpha {
		finding.Summary = fmt.Sprintf("the %s provider's exec plugin asks for %s, which was removed in Kubernetes 1.24", block.Provider, asked)
	}
	if exec.Kubeconfig != "" {
		finding.Evidence = append(finding.Evidence, fmt.Sprintf("user %q of %s", exec.User, exec.Kubeconfig))
		finding.Fix = "Set apiVersion: " + execGroup + "v1beta1 for that user, or write the kubeconfig again with a current tool."
	}
	c.list.Fail(subject, finding)
}

// lockedBefore reports whether the lock file has a provider of this type in a release before first.
func (c *checker) lockedBefore(kind, first string) bool {
	bound, err := version.NewVersion(first)
	if err != nil {
		return false
	}
	for _, pkg := range c.locked {
		if locked, err := version.NewVersion(pkg.Version); err == nil && path.Base(pkg.Source) == kind && locked.LessThan(bound) {
			return true
		}
	}
	return false
}

// savedTokens warns of a token that is read at plan time, and that a saved plan carries to its apply.
func (c *checker) savedTokens(blocks []module.Block) {
	const lifetime = 15 * time.Minute
	problem := "lasts 15 minutes and is saved in the plan, so an apply that comes later will be refused"
	if plan := c.Inv.SavedPlan(); plan != "" {
		info, err := os.Stat(args.Resolve(c.Dir, plan))
		if err != nil || time.Since(info.ModTime()) < lifetime {
			return
		}
		problem = fmt.Sprintf("lasts 15 minutes and was saved in the plan %d minutes ago", int(time.Since(info.ModTime()).Minutes()))
	} else if out, _ := c.Inv.Value("out"); out == "" && !c.full {
		return
	}
	for _, block := range blocks {
		holdsToken := false
		block.Config.Walk(func(_ string, leaf module.Value) {
			holdsToken = holdsToken || strings.Contains(leaf.String(), module.EKSToken)
		})
		if !holdsToken || !block.Active {
			continue
		}
		c.list.Fail("token of "+block.Address, report.Finding{
			Cause: report.CredentialsExpired, Severity: report.Warning, Rule: "eks-token-in-plan",
			Summary: "the token of data.aws_eks_cluster_auth " + problem, Evidence: []string{"used by " + block.String()},
			Fix: `Replace token with an exec plugin, which makes one when it is needed (tfwrap supplies aws if the runner has none):
  exec {
    api_version = "` + execGroup + `v1beta1"
    command     = "aws"
    args        = ["eks", "get-token", "--cluster-name", "NAME"]
  }
In version 3 of the helm provider, write exec = { … }.`,
		})
	}
}
