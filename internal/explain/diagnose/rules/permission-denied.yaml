about: The identity is known, and may not do this.
rules:
  - name: aws-assume-role
    match: |-
      cannot be assumed|cannot assume iam role|not authorized to perform:? sts:assumerole
    unless: |-
      expiredtoken|invalidclienttokenid|nocredentialproviders|no ec2 imds role|dial tcp|defined for the function|assumed by lambda
    summary: >-
      {identity|the run's identity} may not assume {aws_role|the role}
    fix: |-
      The role's trust policy must name this identity (for OIDC, the token's sub and aud), and the identity needs
      sts:AssumeRole on the role. Check the role's ARN and any external ID.
    hit: |-
      Error: api error AccessDenied: User: arn:aws:iam::111122223333:user/ci is not authorized to perform: sts:AssumeRole on resource: arn:aws:iam::444455556666:role/deploy
    miss: |-
      Error: assume_role_policy is not valid JSON

  - name: aws-explicit-deny
    match: |-
      explicit deny
    summary: AWS denied {aws_action|the call}<< to {identity}>>, with an {aws_denier|explicit deny}
    fix: |-
      Another Allow will not help. Ask the owner of the denying policy for an exception, or meet its condition
      (region, tags, MFA, encryption).
    hit: |-
      Error: AccessDenied: User: arn:aws:iam::111122223333:user/ci is not authorized to perform: ec2:CreateVpc with an explicit deny in a service control policy
    miss: |-
      Error: the network ACL needs an explicit rule to deny traffic

  - name: aws-denied
    match: |-
      accessdenied|unauthorizedoperation|not authorized to perform|authorizationerror|unauthorizedaccess|notauthorizedexception|allaccessdisabled|is not authorized to (?:access|use|create|assume)|optinrequired|subscriptionrequiredexception|api error forbidden|forbiddenexception|insufficient lake formation permission|insufficients3bucketpolicy|insufficientpermissions?exception
      accessforbidden|accessto\w+denied|unauthorizedresourceaccess|missingpermissions|insufficient\w*(?:permission|privileges|encryptionpolicy)\w*exception|permissionissue|not authorized to (?:invoke|call|describe|get|read)
    unless: |-
      googleapi
    summary: AWS denied {aws_action|the call}<< to {identity}>><< on {aws_target}>>
    fix: |-
      Allow {aws_action|the action} for {identity|the identity that `aws sts get-caller-identity` shows}, and check
      the resource's own policy. `aws sts decode-authorization-message` reads an encoded message.
        <<{"Effect": "Allow", "Action": "{aws_action}", "Resource": "{aws_target|*}"}>>
    hit: |-
      Error: creating SQS Queue (jobs): api error AccessDenied: User: arn:aws:sts::111122223333:assumed-role/ci/run is not authorized to perform: sqs:CreateQueue on resource: arn:aws:sqs:eu-west-1:111122223333:jobs
    miss: |-
      Error: creating CloudWatch Metric Alarm (AccessDenied): the period is odd

  - name: google-api-disabled
    rank: decisive
    match: |-
      has not been used in project|accessnotconfigured|service_disabled|api is not enabled|billing (?:account .{0,60}is disabled|must be enabled|is disabled)|billing_disabled|requires billing to be enabled
    summary: the API<< {google_api}>>, or billing, is not enabled<< in project {google_project}>>
    fix: |-
      Enable it, and wait a few minutes. If the project is not yours, set billing_project and user_project_override.
        <<gcloud services enable {google_api}>>
    hit: |-
      Error: googleapi: Error 403: Cloud Run API has not been used in project 1234 before or it is disabled. Enable it by visiting https://console.developers.google.com/apis/api/run.googleapis.com/overview
    miss: |-
      Error: the key has not been used in 90 days

  - name: cloud-policy
    match: |-
      requestdisallowedby(?:policy|azure)|disallowed by policy|violates constraint|constraint constraints/\S+ violated|orgpolicy.{0,40}violat|prohibited by organization's policy|admission webhook "[^"]+" denied|violates podsecurity|scopelocked
    unless: |-
      is already defined|already exists
    summary: a policy of the organisation or cluster refused {resource|the request}
    fix: |-
      Change the resource to meet the policy or lock that the message names, or ask its owner for an exemption. More
      roles will not help.
    hit: |-
      Error: Code="RequestDisallowedByPolicy" Message="Resource 'logs' was disallowed by policy."
    miss: |-
      Error: the policy's name is disallowed

  - name: google-denied
    match: |-
      required '[\w.]+' permission|permission \S+ denied|does not have \w+(?:\.\w+){2,} (?:access|permission)|caller does not have permission|iam_permission_denied|insufficient authentication scopes|insufficientpermissions\b|policy update access denied
      user not authorized to perform this action|missing (?:necessary|required) permission|requires? (?:one of )?\[?"?\w+\.\w+\.\w+"?\]? permission
    summary: Google Cloud denied {permission|the call}<< to {identity}>>
    fix: |-
      Grant {identity|the run's identity} a role with {permission|that permission}<< in project {google_project}>>.
      A wrong project ID gives the same error, and a new grant takes a few minutes.
    hit: |-
      Error: googleapi: Error 403: Required 'compute.networks.create' permission for 'projects/shop-prod/global/networks/main', forbidden
    miss: |-
      Error: the permission list is required

  - name: azure-denied
    match: |-
      authorizationfailed|does not have authorization to perform|authorization_requestdenied|insufficient privileges to complete|authorizationpermissionmismatch|authorizationfailure|forbiddenby(?:rbac|policy|firewall|connection)|does not have \w+ \w+ permission on key vault|caller is not authorized|keybasedauthenticationnotpermitted|client address is not authorized
    summary: Azure denied {permission|the call}<< to {identity}>><< on {azure_scope}>>
    fix: |-
      Assign a role with {permission|that action} at that scope, and wait a few minutes. Storage and Key Vault need
      data roles, and their firewalls must let the runner in; Microsoft Graph needs admin consent.
    hit: |-
      Error: Code="AuthorizationFailed" Message="The client 'ci-app' with object id '1' does not have authorization to perform action 'Microsoft.Network/virtualNetworks/write' over scope '/subscriptions/1/resourceGroups/net'"
    miss: |-
      Error: the authorization rule's name is too long

  - name: azure-provider-unregistered
    match: |-
      missingsubscriptionregistration|not registered to use namespace
    summary: the subscription is not registered for {azure_namespace|this resource provider}
    fix: |-
      Have an owner of the subscription register it:
        az provider register --namespace {azure_namespace|NAMESPACE}
    hit: |-
      Error: Code="MissingSubscriptionRegistration" Message="The subscription is not registered to use namespace 'Microsoft.App'."
    miss: |-
      Error: the domain is not registered

  - name: kubernetes-rbac
    match: |-
      is forbidden: user |forbidden: user "|attempting to grant rbac permissions|attempt to grant extra privileges
    unless: |-
      system:anonymous
    summary: >-
      Kubernetes does not let {identity|this user} {kubernetes_verb|use} {kubernetes_resource|the resource}<< in
      namespace {kubernetes_namespace}>>
    fix: |-
      Bind a role with this rule to {identity|the user}. On EKS the IAM role also needs an access entry.
        <<{apiGroups: ["{kubernetes_group|}"], resources: ["{kubernetes_resource}"], verbs: ["{kubernetes_verb}"]}>>
    hit: |-
      Error: deployments.apps is forbidden: User "ci" cannot create resource "deployments" in API group "apps" in the namespace "shop"
    miss: |-
      Error: Pod "web" is invalid: spec: Forbidden: pod updates may not change fields

  - name: github-denied
    match: |-
      resource not accessible by|must have admin rights|protected by organization saml|not been granted the required scopes|must be an (?:org |organization )?(?:admin|owner)|need admin access|upgrade to github pro
    summary: the GitHub token may not do this<< for {resource}>>
    fix: |-
      Give the token or App the permission or scope for this endpoint, and authorise it for the organisation. The
      token of GitHub Actions cannot administer repositories.
    hit: |-
      Error: PUT https://api.github.com/repos/shop/web/topics: 403 Resource not accessible by integration []
    miss: |-
      Error: the resource is not accessible from the internet

  - name: vault-denied
    match: |-
      code: 403\. errors:.{0,60}permission denied
    summary: Vault denied access to {vault_path|the path}
    fix: |-
      Add {vault_path|the path} to a policy of the token, with the capability that the call needs; KV version 2 has
      data/ and metadata/ in its paths. An expired token or a wrong namespace gives the same error.
    hit: |-
      Error: Error making API request.

      URL: GET https://vault.example.com/v1/kv/data/app
      Code: 403. Errors:

      * permission denied
    miss: |-
      Error: Error making API request.

      Code: 400. Errors:

      * no handler for route

  - name: database-denied
    match: |-
      permission denied (?:for|to) |must be (?:owner|superuser|member) of|must be superuser|must have (?:admin option|createrole)|error 1(?:044|142|227|410)\b|insufficient privileges to operate|command denied to user
    summary: the database user<< {identity}>> lacks a privilege<< for {resource}>>
    fix: |-
      Grant it to the provider's user. A managed database has no true superuser: for PostgreSQL set superuser =
      false.
    hit: |-
      Error: pq: permission denied to create database
    miss: |-
      Error: pq: syntax error at or near "grant"

  - name: file-permission
    match: |-
      (?:open|mkdir|write|stat|lstat|chmod|remove|unlinkat|rename|symlink|unix|fork/exec) [^:]*(?::\\[^:]*)?: (?:connect: )?(?:permission denied|operation not permitted|read-only file system|access is denied)
    summary: the runner's user may not use {path|a file}
    fix: |-
      Check the file's owner and mode, and that its file system is writable. A run as root, or in a container, often
      leaves files that others cannot change.
    hit: |-
      Error: mkdir .terraform/modules: permission denied
    miss: |-
      Error: mkdir .terraform/modules: file exists

  - name: forbidden
    rank: general
    match: |-
      \b403 forbidden|(?:status ?(?:code)?|error|code|http|response)[:= ]+403\b|: 403\b|\(403\)|(?:^|: )forbidden(?:$|[.,]| with| on)|permission[ _]?denied|access (?:is |was )?denied|insufficient[ _](?:permissions?|privileges|scope|access)
      (?:not|n't) have (?:the )?(?:\w+ ){0,2}(?:permissions?|access|privileges)|not authorized|unauthorized to|notauthorized|lacks? (?:the )?(?:required )?permission|missing (?:required )?permissions?
      insufficient rights|not (?:allowed|permitted) to (?:perform|access|create|delete|read|update)|\[403\]|access.?forbidden|is forbidden(?:$|:)|unauthorizedexception|requires? (?:\w+ ){0,2}(?:permissions?|privileges)\b|not enough (?:permissions|privileges)
      permission to .{1,60} (?:was|is) denied|\bno ?permissions?\b|(?:has|have) no (?:\w+ )?(?:rights|access|privileges?)\b|you need (?:the |to have )?.{0,50}(?:permission|privilege|role|access)|only (?:\w+ ){0,2}(?:admins?|administrators?|owners?) (?:can|may|are)|authorization (?:failed|denied)
      (?:user|account|principal|caller|token|role) .{0,60}(?:is|are) not (?:allowed|permitted|entitled)|lacks? .{0,40}(?:rights|privileges?|scopes?)|missing (?:\w+ ){0,2}(?:scopes?|privileges?)|\b403(?::| ?- )|\bforbidden\W*$
    summary: access was denied<< for {resource}>><< by {host}>>
    fix: |-
      Check which identity the run uses, and grant it {permission|the access that the message names}.
    hit: |-
      Error: reading the zone: 403 Forbidden
    miss: |-
      Error: listener 403 has no rules

  - name: postgres-host-refused
    match: |-
      no pg_hba\.conf entry|pg_hba\.conf rejects connection
    unless: |-
      ssl off|no encryption
    summary: PostgreSQL does not admit this user from the runner's address
    fix: |-
      Allow the address that the message names in the server's firewall rules or in pg_hba.conf.
    hit: |-
      Error: connecting to PostgreSQL: pq: no pg_hba.conf entry for host "203.0.113.7", user "deploy", database "app", SSL on
    miss: |-
      Error: the template pg_hba.conf has no entry point
