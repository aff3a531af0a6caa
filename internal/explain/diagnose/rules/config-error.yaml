about: The configuration, its variables or the command is at fault.
rules:
  # Package atlantis looks for this name, so the rule is urgent: it then leads its finding.
  - name: remote-plan-not-saved
    rank: urgent
    match: |-
      saving a generated plan is currently not supported
    summary: the workspace plans remotely, so its plan cannot be saved to a file
    fix: |-
      Plan without -out, or set the workspace's execution mode to local.
    hit: |-
      Error: Saving a generated plan is currently not supported

      The "remote" backend does not support saving the generated execution plan locally at this time.
    miss: |-
      Error: saving a generated key is currently not supported

  - name: variable-unset
    rank: decisive
    match: |-
      no value for required variable|required variable not set|unassigned variable
    summary: the variable<< {argument}>> has no value
    fix: |-
      Set it with -var-file, -var or TF_VAR_{argument|name}, or give it a default.
    hit: |-
      Error: No value for required variable

      The root module input variable "region" is not set, and has no default value.
    miss: |-
      Error: the function's environment variable has no value

  - name: unknown-until-apply
    rank: decisive
    match: |-
      cannot be determined until apply|value of 'count' cannot be computed|will be known only after apply
    summary: count or for_each<< at {location}>> depends on a value that is known only after apply
    fix: |-
      Build the keys or the count from values in the configuration, and keep computed ones in the map's values. Or
      apply what it depends on first, with -target.
    hit: |-
      Error: Invalid count argument

      The "count" value depends on resource attributes that cannot be determined until apply.
    miss: |-
      Error: the instance count cannot be zero

  - name: prevent-destroy
    rank: decisive
    match: |-
      ^(?:resource )?instance cannot be destroyed|lifecycle\.prevent_destroy set
    summary: the plan would destroy {resource|a resource} that has prevent_destroy
    fix: |-
      Find the change that forces its replacement and undo it, or use a moved block if it was renamed. Lift
      prevent_destroy only if the data may go.
    hit: |-
      Error: Instance cannot be destroyed

      Resource aws_db_instance.orders has lifecycle.prevent_destroy set, but the plan calls for this resource to be destroyed.
    miss: |-
      Error: the snapshot could not be destroyed in time

  - name: provider-requirements
    rank: decisive
    match: |-
      no available releases match|does not have a provider named|was not found in any of the search locations|no suitable version is available|^invalid legacy provider address|provider \S+ (?:was )?not found\. a provider named|provider "[^"]+" not available for installation
    summary: no release<< of the {provider} provider>> fits the source and the constraints
    fix: |-
      `terraform providers` shows which module asks for what. Each module that uses a provider from outside
      hashicorp/ must name its source, and all version constraints must overlap.
    hit: |-
      Error: Failed to query available provider packages

      Could not retrieve the list of available versions for provider hashicorp/aws: no available releases match the given constraints ~> 4.0, >= 5.1.0
    miss: |-
      Error: no available zones match the filter

  - name: language
    rank: decisive
    match: |-
      ^(?:unsupported|missing required|unexpected|extraneous) (?:argument|attribute|block|operator|"\w+" block|label|json object)|^reference to (?:undeclared|undefined|unknown)|^cycle: |^self-referential|^call to unknown function|^error in function call
      ^invalid (?:reference|index|expression|character|function argument|(?:count|for_each|default|dynamic for_each) (?:argument|value)|value for (?:input |module )?(?:variable|argument)|template interpolation|block definition|single-argument block|multi-line string|escape sequence|operand|resource type|data source|type specification|(?:resource|variable|module instance|output) name|quoted type|argument name|attribute (?:name|in provider)|expanding argument|'for' expression|combination of|module source|version constraint|provider (?:source|local name|configuration (?:reference|alias))|depends_on|import (?:id|address)|attribute (?:value|combination|configuration))
      ^duplicate (?:resource|variable|output|provider|module|local|data|required|object key|backend|"?\w+"? block|argument|import)|^(?:argument or block definition|argument definition|block definition) required|^unclosed configuration block|^unterminated template|^missing (?:newline|item separator|attribute separator|key/value|name for|resource instance key|expression|false expression|argument separator|map element|close)
      ^incorrect (?:attribute value|condition|key) type|^inconsistent conditional result|^(?:variables|function calls) not allowed|^(?:too many|insufficient) \w+ blocks|^(?:not enough|too many) function arguments|^attribute redefined|^conflicting configuration arguments|^attempt to (?:get|index)|^iteration over|^unknown variable|^unsuitable value|^output refers to sensitive|^provider configuration not present|^module is incompatible with count|^value for (?:undeclared|unconfigurable)|^(?:resource|module output value) (?:pre|post)condition failed|^unexpected resource instance key|^moved object still exists|^extra characters after|^computed attributes cannot be set|^null (?:value|condition)|^operation failed.{0,40}error during operation
      ^circular reference|^undefined (?:local|variable)|^self-referenc|^sensitive value not allowed|^ephemeral value|^(?:ambiguous|redundant) move|^cyclic dependency|^provider type mismatch|^(?:test|check block) assertion failed|^variable declaration in \.tfvars|^unable to (?:compute static value|use variable in static)|^dynamic value in static|^values? (?:assigned to|for) undeclared
    unless: |-
      invalid character '|invalid reference format
    summary: >-
      {title}<< at {location}>><<: {argument}>>
    fix: |-
      Correct the configuration<< at {location}>>.<< Did you mean {suggestion}?>> If it worked before, compare the
      versions of the provider, the module and the CLI with those it was written for.
    hit: |-
      Error: Unsupported argument

        on main.tf line 7, in resource "aws_sqs_queue" "jobs":
         7:   nmae = "AccessDenied"

      An argument named "nmae" is not expected here. Did you mean "name"?
    miss: |-
      Error: the engine reported an unsupported operation

  - name: language-detail
    rank: general
    match: |-
      an argument named "[^"]+" is not expected|blocks of type "[^"]+" are not expected|is required, but no definition was found|has not been declared|does not have an attribute named|has no argument, nested block|does not support (?:resource type|data source)|inappropriate value for attribute|given key does not identify an element|call to function "\w+" failed|no file exists at|variables may not be used here|there is no (?:function|variable) named
      required field is not set|invalid or unknown key|: conflicts with |only one of .{0,160}can be specified|one of .{0,160}must be specified|all of .{0,160}must be specified|expected \S+ to (?:be|not be|contain|match)|expected length of|invalid value for|this field cannot be set|contains an invalid json|is an invalid arn|is not a valid cidr|cannot be longer than|(?:can|may) only contain|only (?:lowercase )?alphanumeric characters|must be (?:one of|between \d)|doesn't match regexp
      error (?:parsing|loading) \S+\.(?:tf|tfvars|hcl)|unknown (?:resource|variable|module) (?:'|referenced)|does not have attribute '|not found for variable|resource depends on non-existent|is not a valid (?:output|argument|parameter)|\.(?:hcl|tf):\d+,\d+-[\d,]+: |but detected no outputs|could not find a terragrunt\.hcl|found a dependency cycle
      ^no configuration files|^too many command line arguments|flag provided but not defined|failed to parse command-line flags|^failed to read variables file|^can't (?:set|change) variables? when applying|^invalid (?:backend configuration|aws region|region)|missing region|region is required|workspace "[^"]+" does(?:n't| not) exist|cannot import non-existent|does not exist in the configuration|configuration for import target does not exist|^failed to load "[^"]+" as a plan file
      ^unable to find remote state|^no (?:terraform|opentofu) configuration files|^invalid (?:target|-var option|workspace|command-line)|^unsupported backend type|^import block target does not exist|unknown token: |illegal char|expected: ident \||should be (?:a list|type \w+)|must be a single value, not a|: invalid index|is not a valid (?:\w+ ){0,2}(?:name|value|id)\b
      (?:was|is) already (?:defined|declared)|duplicate (?:output|variable|local)|repeated multiple times|missing required argument|provider doesn.t support (?:resource|data source)|asking for state migration action|input (?:is )?disabled|invalid count|is not a valid attribute|unknown (?:root level key|module|local)|self reference|cycle: \S+, 
      (?:argument|attribute|field) "?\w+"? is (?:required|not (?:supported|allowed|expected))|(?:exactly|at least|at most) one of|attribute supports \d+ item|cannot be (?:set|specified|used) (?:when|with|together)|mutually exclusive
      did not find any terraform files|unknown provisioner "
    summary: >-
      {title}<< ({location})>>
    fix: |-
      Correct what the message names<< at {location}>>. If it worked before, read the provider's upgrade guide.
    hit: |-
      Error: expected port to be in the range (1 - 65535), got 0
    miss: |-
      Error: expected a reply from the agent

  - name: backend-missing
    match: |-
      nosuchbucket|bucket (?:"[^"]*" )?(?:does not|doesn't) exist|containernotfound|resourcenotfoundexception|permanentredirect|bucketregionerror|authorizationheadermalformed
      requested bucket from \S+ actual location|storage ?account.{0,60}(?:not found|could not be found)|resourcegroupnotfound|container does not exist
    with: |-
      state lock|existing workspaces|backend|(?:loading|refreshing|inspecting) state|locking state
    summary: the backend's bucket, container or lock table does not exist where the configuration says
    fix: |-
      Check its name, region and account, and create it before init.
    hit: |-
      Error: Failed to get existing workspaces: S3 bucket does not exist.
    miss: |-
      Error: putting the policy: NoSuchBucket

  - name: value-refused
    rank: wrapper
    match: |-
      invalidparameter(?:value|combination|exception)?|validation(?:error|exception)|malformedpolicydocument|malformedxml|invalidamiid|missingparameter|invalidsubnet\.(?:range|conflict)|invalidresourcename|invalidrequest(?:format|content)|linkedinvalidpropertyid|netcfginvalid|invalid value for field|invalid_argument
      " is invalid: |error validating data|error converting yaml|no matches for kind|chart "[^"]+" (?:version "[^"]+" )?not found|values don't meet the specifications|parse error (?:at|in) |execution error at|your query returned no results|no matching [\w ]+ found
      invalid(?:query)?parameter|invalidinput|your query returned more than one|multiple [\w ]+ matched|unsupported protocol scheme|unknown region|parsing .{0,200}(?:the number of segments didn't match|id was missing the)
      \b(?:is|are) not (?:a )?valid\b|invalid (?:request )?(?:parameter|argument|value|format)\b|must (?:match|satisfy|not be empty|start with|begin with|be (?:a valid|at (?:least|most)|less than|greater than))
    unless: |-
      token|credential|certificate|password
    summary: a value<< of {resource}>> was refused<< ({code})>>
    fix: |-
      Correct the value that the message names<< at {location}>>. A plan cannot check what only the service knows.
    hit: |-
      Error: creating RDS DB Instance (orders): api error InvalidParameterCombination: Cannot find version 9.1 for postgres
    miss: |-
      Error: creating RDS DB Instance (orders): api error InternalFailure

  - name: fault-at-a-line
    rank: wrapper
    located: true
    match: |-
      ^(?:invalid|unsupported|missing|duplicate|conflicting|incorrect|incompatible|reserved|undeclared|cannot override|extraneous) 
    unless: |-
      response|token|credential|status ?code
    summary: >-
      {title} at {location}
    fix: |-
      Correct the configuration at {location}.
    hit: |-
      Error: Invalid lifecycle block

        on main.tf line 9:
         9:   lifecycle {
    miss: |-
      Error: Invalid state of the cluster

  - name: provider-unconfigured
    rank: symptom
    match: |-
      ^invalid provider configuration|requires explicit configuration
    summary: the <<{provider} >>provider lacks its configuration
    fix: |-
      Add a provider block with its required arguments to the root module, or set their environment variables.
    hit: |-
      Error: Invalid provider configuration

      Provider "registry.terraform.io/hashicorp/azurerm" requires explicit configuration.
    miss: |-
      Error: the identity provider's configuration has no issuer

  - name: not-pem
    rank: general
    match: |-
      failed to find any pem data|unable to parse bytes as pem block|not a valid pem encoded|failed to (?:decode|parse) pem block
    summary: a certificate or key<< of {resource}>> is not PEM
    fix: |-
      The value is empty, a path, or still in base64. A cluster's certificates usually need base64decode(), and a
      file needs file().
    hit: |-
      Error: Failed to configure client: tls: failed to find any PEM data in key input
    miss: |-
      Error: the PEM bundle was uploaded twice

  - name: no-such-directory
    match: |-
      error handling -chdir option
    summary: the directory of -chdir cannot be entered
    fix: |-
      Check its path, which starts where the command was typed.
    hit: |-
      Error handling -chdir option: chdir envs/prod: no such file or directory
    miss: |-
      Error: the option chdir is handled elsewhere
