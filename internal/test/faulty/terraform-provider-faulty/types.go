package main

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	dataschema "github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/ephemeral"
	leaseschema "github.com/hashicorp/terraform-plugin-framework/ephemeral/schema"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

// reading is the value of a faulty_echo or a faulty_lease.
type reading struct {
	Name    string  `tfsdk:"name"`
	Account *string `tfsdk:"account"`
}

type echo struct{ provider *faulty }

func (echo) Metadata(_ context.Context, _ datasource.MetadataRequest, resp *datasource.MetadataResponse) {
	resp.TypeName = "faulty_echo"
}

func (echo) Schema(_ context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema.Attributes = map[string]dataschema.Attribute{
		"name":    dataschema.StringAttribute{Required: true},
		"account": dataschema.StringAttribute{Computed: true},
	}
}

func (e echo) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	var value reading
	resp.Diagnostics.Append(req.Config.Get(ctx, &value)...)
	resp.Diagnostics.Append(reach(ctx, "Read "+value.Name)...)
	value.Account = e.provider.account.Load()
	resp.Diagnostics.Append(resp.State.Set(ctx, value)...)
}

type lease struct{ provider *faulty }

func (lease) Metadata(_ context.Context, _ ephemeral.MetadataRequest, resp *ephemeral.MetadataResponse) {
	resp.TypeName = "faulty_lease"
}

func (lease) Schema(_ context.Context, _ ephemeral.SchemaRequest, resp *ephemeral.SchemaResponse) {
	resp.Schema.Attributes = map[string]leaseschema.Attribute{
		"name":    leaseschema.StringAttribute{Required: true},
		"account": leaseschema.StringAttribute{Computed: true},
	}
}

func (l lease) Open(ctx context.Context, req ephemeral.OpenRequest, resp *ephemeral.OpenResponse) {
	var value reading
	resp.Diagnostics.Append(req.Config.Get(ctx, &value)...)
	resp.Diagnostics.Append(reach(ctx, "Open "+value.Name)...)
	value.Account = l.provider.account.Load()
	resp.Diagnostics.Append(resp.Result.Set(ctx, value)...)
	name, _ := json.Marshal(value.Name)
	resp.Diagnostics.Append(resp.Private.SetKey(ctx, "name", name)...)
}

func (lease) Close(ctx context.Context, req ephemeral.CloseRequest, resp *ephemeral.CloseResponse) {
	name, diags := req.Private.GetKey(ctx, "name")
	resp.Diagnostics.Append(diags...)
	resp.Diagnostics.Append(reach(ctx, "Close "+strings.Trim(string(name), `"`))...)
}

type thing struct{}

type thingValue struct {
	Name types.String `tfsdk:"name"`
	ID   types.String `tfsdk:"id"`
}

func (thing) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = "faulty_thing"
}

func (thing) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema.Attributes = map[string]schema.Attribute{
		"name": schema.StringAttribute{Required: true, PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()}},
		"id":   schema.StringAttribute{Computed: true},
	}
}

func (thing) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	var value *thingValue
	if resp.Diagnostics.Append(req.Plan.Get(ctx, &value)...); value != nil {
		resp.Diagnostics.Append(reach(ctx, "Plan "+value.Name.ValueString())...)
	}
}

func (thing) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var value thingValue
	resp.Diagnostics.Append(req.Plan.Get(ctx, &value)...)
	if resp.Diagnostics.Append(reach(ctx, "Create "+value.Name.ValueString())...); !resp.Diagnostics.HasError() {
		value.ID = value.Name
		resp.Diagnostics.Append(resp.State.Set(ctx, value)...)
	}
}

func (thing) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var value thingValue
	resp.Diagnostics.Append(req.State.Get(ctx, &value)...)
	resp.Diagnostics.Append(reach(ctx, "Refresh "+value.Name.ValueString())...)
}

// Update is never called, since a new name replaces the thing.
func (thing) Update(context.Context, resource.UpdateRequest, *resource.UpdateResponse) {}

func (thing) Delete(context.Context, resource.DeleteRequest, *resource.DeleteResponse) {}

type upper struct{}

func (upper) Metadata(_ context.Context, _ function.MetadataRequest, resp *function.MetadataResponse) {
	resp.Name = "upper"
}

func (upper) Definition(_ context.Context, _ function.DefinitionRequest, resp *function.DefinitionResponse) {
	resp.Definition.Parameters = []function.Parameter{function.StringParameter{Name: "text"}}
	resp.Definition.Return = function.StringReturn{}
}

func (upper) Run(ctx context.Context, req function.RunRequest, resp *function.RunResponse) {
	var text string
	if resp.Error = req.Arguments.Get(ctx, &text); resp.Error == nil {
		resp.Error = resp.Result.Set(ctx, strings.ToUpper(text))
	}
}
