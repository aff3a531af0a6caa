package credhelper

import (
	"encoding/json"
	"time"

	"github.com/tfwrap/tfwrap/internal/sys/environ"
)

// credential is Kubernetes's ExecCredential.
type credential struct {
	Kind       string   `json:"kind"`
	APIVersion string   `json:"apiVersion"`
	Spec       struct{} `json:"spec"`
	Status     struct {
		Expires string `json:"expirationTimestamp,omitempty"`
		Token   string `json:"token"`
	} `json:"status"`
}

// newCredential answers in the version that the client asks for, since it rejects any other. A zero
// expiry makes it keep the token until the server refuses it.
func newCredential(env environ.Env, token string, expires time.Time) credential {
	const group = "client.authentication.k8s.io/"
	var asked struct {
		APIVersion string `json:"apiVersion"`
	}
	_ = json.Unmarshal([]byte(env.Get("KUBERNETES_EXEC_INFO")), &asked) // clients before 1.20 do not set it
	c := credential{Kind: "ExecCredential", APIVersion: group + "v1beta1"}
	if asked.APIVersion == group+"v1" || asked.APIVersion == group+"v1alpha1" {
		c.APIVersion = asked.APIVersion
	}
	c.Status.Token = token
	if !expires.IsZero() {
		c.Status.Expires = expires.UTC().Format(time.RFC3339)
	}
	return c
}

func (c credential) json() string {
	text, _ := json.MarshalIndent(c, "", "    ") // it holds only strings
	return string(text)
}
