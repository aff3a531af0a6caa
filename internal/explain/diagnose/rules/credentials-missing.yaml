about: The provider or backend found no credentials, or not all the parts of them.
rules:
  - name: aws-profile-missing
    rank: decisive
    match: |-
      failed to get shared config profile|sharedconfigprofilenotexist|config profile \([^)]*\) could not be found|profile \S+ (?:does not exist|not found in)
    summary: the AWS profile<< {profile}>> does not exist on this machine
    fix: |-
      Create it in ~/.aws/config, or drop `profile` and AWS_PROFILE where the runner has a role of its own.
    hit: |-
      Error: failed to get shared config profile, staging
    miss: |-
      Error: the instance profile has no role

  - name: aws-no-credentials
    rank: decisive
    match: |-
      no valid credential sources|nocredentialproviders|no valid providers in chain|no ec2 imds role found|unable to locate credentials|ec2rolerequesterror|envaccesskeynotfound|static credentials are empty|missingauthenticationtoken|missing authentication token|partial credentials found
      failed to refresh cached credentials.{0,200}(?:ec2imds|169\.254\.169\.254)
      assumeroletokenprovidernotset|failed to retrieve jwt from provide source|unable to read file at \S*serviceaccount|ec2 ?metadata ?error|ec2 imds access disabled|169\.254\.169\.254/latest|error finding aws credentials|could not load credentials from any providers|sharedcredsload
    unless: |-
      expired|invalidgrant|accessdenied|not authorized to perform|cannot be assumed|invalididentitytoken|x509: |lookup (?:sts|oidc|portal)|process provider
    summary: no AWS credentials were found
    fix: |-
      Give the run a role (OIDC, IRSA, an instance profile), AWS_PROFILE, or AWS_ACCESS_KEY_ID and its secret. The
      backend and each provider alias look for their own. An error about the metadata address only means that it was
      the last place tried.
    hit: |-
      Error: No valid credential sources found

      Error: failed to refresh cached credentials, no EC2 IMDS role found
    miss: |-
      Error: the credential report is not ready

  - name: google-no-credentials
    rank: decisive
    match: |-
      could not find default credentials|attempted to load application default credentials|no credentials loaded|google_application_credentials environment variable|metadata: gce metadata .{0,80}not defined|do not currently have an active account|unable to parse credentials|json credentials.{0,60}not valid|anonymous caller does not have
      request is missing required authentication credential|error getting credentials using|credentials.{0,60}unknown credential type|missing 'type' field in credentials
    summary: no Google Cloud credentials were found
    fix: |-
      Run `gcloud auth application-default login`, or give the runner workload identity or
      GOOGLE_APPLICATION_CREDENTIALS.
    hit: |-
      Error: storage.NewClient() failed: dialing: google: could not find default credentials.
    miss: |-
      Error: could not find the default network

  - name: azure-no-credentials
    rank: decisive
    match: |-
      (?:run|use|using) ['"`]?az login|no subscription found|no supported authentication methods|no authorizer could be configured|could not configure (?:azurecli|msi|managedidentity)|defaultazurecredential|managedidentity(?:authorizer|credential)|azure cli authorization profile was not found
      authenticating using the azure cli is only supported as a user|subscription_id.? is a required provider property|subscription id could not be determined|must be configured when authenticating|aadsts(?:7000216|7000218|900144)\b|obtaining authorization token from the azure cli
      failed to connect to msi|could not validate msi endpoint|no valid azure auth methods|either an access key / sas token|one of .access_key., .sas_token|identity not found|tenant id was not specified
    unless: |-
      expired|aadsts(?:700|500|530)\d\d\d?\b|exec: "az"|x509|certificate.verify
    summary: no Azure credentials were found
    fix: |-
      On a runner, set ARM_CLIENT_ID, ARM_TENANT_ID, ARM_SUBSCRIPTION_ID and ARM_CLIENT_SECRET or ARM_USE_OIDC. On a
      laptop, run `az login`.
    hit: |-
      Error: building AzureRM Client: ERROR: Please run 'az login' to setup account.
    miss: |-
      Error: the admin login may not be "root"

  - name: no-credentials
    match: |-
      no vault token|missing client token|required token could not be found|server has asked for the client to provide credentials|user "system:anonymous"|(?:401|unauthorized).{0,30}requires authentication|no basic auth credentials|no password supplied|using password: no
      (?:missing|no|empty|without) (?:an? |valid |required )?(?:\w+ ){0,2}(?:api[ _-]?(?:key|token)|access[ _](?:token|key)|auth(?:entication|orization)? (?:token|header|credential|method)|credentials)\b
      (?:api[ _-]?(?:key|token)|access[ _](?:token|key)|\btoken|credentials?)[`'"]? (?:is |are |was |were )?(?:not (?:set|found|provided|configured|specified)|missing|required|must be (?:set|provided|configured|specified))
      cannot configure default credentials|must provide (?:exactly )?one of .{0,30}api_|api_key and app_key must be set|did not find a proper configuration for|actions_id_token_request_(?:url|token)
      credentials (?:are|were) (?:not|empty)|(?:could not|couldn't|cannot|unable to|failed to) (?:find|locate|load|get|retrieve) (?:any |valid |the )?(?:\w+ )?credentials|no (?:\w+ ){0,2}token (?:was )?(?:found|provided|configured|set|specified)
      (?:must|need to|please) (?:set|provide|specify|supply|configure) (?:an? |the |your |either )?(?:\S+ ){0,2}[`'"]?\w*(?:api.?key|token|credentials)\b|authentication (?:is )?required|authentication credentials were not provided|^(?:missing|unable to find) (?:\w+ ){0,3}(?:token|api key|credentials)|not logged in
      "(?:\w+_)?(?:token|api_?key|access_key|secret_key|client_secret|credentials)": required field is not set|one of .auth_url. or .cloud. must be|credentials (?:are |were )?not set|azure ?cli.{0,80}(?:parsing json result|waiting for the azure cli: exit status 1(?:$| with| on))
      (?:token|api.?key|credentials?|client.?secret)\S* (?:cannot|can.t|must not|should not) be (?:empty|blank|null)|(?:environment variable|env var) \S*(?:token|api_key|secret)\S* (?:is )?(?:not set|required|missing|must be)|\w_(?:token|api_key)\W* (?:environment variable |env var )?(?:is not set|must be set|is required)
    summary: the <<{provider} >>provider or the backend has no credentials
    fix: |-
      Set its token or key, usually through its environment variable, for the runner's user. In CI, secrets are
      often withheld from forks and unprotected branches.
    hit: |-
      Error: no vault token found
    miss: |-
      Error: the token's description is missing
