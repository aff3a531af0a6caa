package providerhost

import (
	"fmt"
	"path"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/tfwrap/tfwrap/internal/record/outcome"
)

// route is how the host treats a method.
type route int

const (
	// routeOpaque is for streams and for methods that the host does not know. Such a call may leave
	// anything behind, so it gets a process to itself, which is never replaced.
	routeOpaque route = iota
	// routeStateless calls need no configuration, and until there is one they share a process.
	routeStateless
	routeSchema
	routeIdentitySchemas
	routeValidateConfig
	routeConfigure
	// routeConfigured calls act as an account, and are refused on a connection that has named none.
	routeConfigured
	routeOpenEphemeral
	routeCloseEphemeral
	routeStop
	// routeHold and routeShutdown are go-plugin's own.
	routeHold
	routeShutdown
)

// Fields that protocols 5 and 6 number alike.
const (
	schemaProvider     protowire.Number = 1
	schemaDiagnostics  protowire.Number = 4
	schemaCapabilities protowire.Number = 6
	schemaOptional     protowire.Number = 2 // within the capabilities
	plainDiagnostics   protowire.Number = 2 // of identity schemas and of a validated configuration
	validateConfig     protowire.Number = 1
	configureConfig    protowire.Number = 2
	configureProblems  protowire.Number = 1
)

// method describes one method of the plugin protocol.
type method struct {
	// full is the path of the call, such as /tfplugin5.Provider/ReadResource.
	full  string
	route route
	// typeField is the field of the request that names a resource type or a function, or 0.
	typeField protowire.Number
}

func lookupMethod(full string) method {
	switch service, name := path.Split(full); service {
	case "/plugin.GRPCStdio/", "/plugin.GRPCBroker/":
		return method{full: full, route: routeHold}
	case "/plugin.GRPCController/":
		return method{full: full, route: routeShutdown}
	case "/tfplugin5.Provider/", "/tfplugin6.Provider/":
		route, typeField := providerMethod(name)
		return method{full, route, typeField}
	}
	return method{full: full}
}

func providerMethod(name string) (route, protowire.Number) {
	switch name {
	case "GetSchema", "GetProviderSchema":
		return routeSchema, 0
	case "GetResourceIdentitySchemas":
		return routeIdentitySchemas, 0
	case "PrepareProviderConfig", "ValidateProviderConfig":
		return routeValidateConfig, 0
	case "Configure", "ConfigureProvider":
		return routeConfigure, 0
	case "Stop", "StopProvider":
		return routeStop, 0
	case "GetMetadata", "GetFunctions":
		return routeStateless, 0
	case "ValidateResourceTypeConfig", "ValidateResourceConfig", "ValidateDataSourceConfig",
		"ValidateDataResourceConfig", "ValidateEphemeralResourceConfig", "ValidateListResourceConfig",
		"ValidateActionConfig", "CallFunction":
		return routeStateless, 1
	case "MoveResourceState":
		return routeStateless, 5
	case "UpgradeResourceState", "UpgradeResourceIdentity", "ReadResource", "PlanResourceChange",
		"ApplyResourceChange", "ImportResourceState", "GenerateResourceConfig", "ReadDataSource",
		"PlanAction", "RenewEphemeralResource":
		return routeConfigured, 1
	case "OpenEphemeralResource":
		return routeOpenEphemeral, 1
	case "CloseEphemeralResource":
		return routeCloseEphemeral, 1
	}
	return routeOpaque, 0
}

// needsConfiguration reports whether Terraform sends the method only after Configure.
func (m method) needsConfiguration() bool {
	switch m.route {
	case routeConfigured, routeOpenEphemeral, routeCloseEphemeral:
		return true
	case routeOpaque:
		name := path.Base(m.full)
		return name == "ListResource" || name == "InvokeAction"
	default:
		return false
	}
}

// request is a unary call, or the opening of a stream.
type request struct {
	method
	body message
}

func schemaRequest(protocol int) request {
	name := "GetProviderSchema"
	if protocol == 5 {
		name = "GetSchema"
	}
	return request{method: lookupMethod(fmt.Sprintf("/tfplugin%d.Provider/%s", protocol, name))}
}

// call describes the request without any of its values.
func (r request) call() outcome.Call {
	call := outcome.Call{Method: path.Base(r.full)}
	if r.typeField != 0 {
		call.ResourceType = string(r.body.field(r.typeField))
	}
	return call
}

// hasError reports whether one of a response's diagnostics is an error.
func hasError(response message, diagnostics protowire.Number) bool {
	const severityField, severityError = 1, 1
	for diagnostic := range response.fields(diagnostics) {
		if diagnostic.integer(severityField) == severityError {
			return true
		}
	}
	return false
}
