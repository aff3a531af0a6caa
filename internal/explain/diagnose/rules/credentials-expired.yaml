about: Credentials were presented and refused. They have expired, were revoked or are wrong.
rules:
  - name: aws-sso-expired
    rank: decisive
    match: |-
      sso (?:session|token).{0,60}(?:expired|invalid)|ssoproviderinvalidtoken|refresh cached sso token|invalidgrantexception|(?:read|load) (?:cached )?sso token|session token not found or invalid
    summary: the AWS SSO session has expired
    fix: |-
      Run `aws sso login` for this profile.
    hit: |-
      Error: failed to refresh cached credentials, the SSO session has expired or is invalid
    miss: |-
      Error: the SSO permission set's session duration is invalid

  - name: aws-token-expired
    match: |-
      expiredtoken|requestexpired|tokenrefreshrequired|security token included in the request is expired|provided token has expired
    summary: the AWS session has expired
    fix: |-
      Get a new session and run again. If it ran out during the run, ask for a longer one, or use a profile or role
      that the SDK can refresh in place of exported keys.
    hit: |-
      Error: reading SQS Queue: api error ExpiredToken: The security token included in the request is expired
    miss: |-
      Error: the lifecycle rule for expired objects has no days

  - name: clock-skew
    match: |-
      signature expired|signature not yet current|requesttimetooskewed|token used before issued|reasonable timeframe
    summary: >-
      the request's signature is out of date: this machine's clock is wrong, or it slept
    fix: |-
      Synchronise the clock and run again.
    hit: |-
      Error: api error InvalidSignatureException: Signature expired: 20240101T100000Z is now earlier than 20240101T101500Z
    miss: |-
      Error: the signature version must be 4

  - name: aws-key-refused
    match: |-
      invalidclienttokenid|invalidaccesskeyid|signaturedoesnotmatch|unrecognizedclientexception|authfailure|invalididentitytoken|security token included in the request is invalid|not able to validate the provided access credentials|invalidtoken: 
    summary: AWS did not accept the credentials<< ({code})>>
    fix: |-
      Check them with `aws sts get-caller-identity`. Look for a deleted key, a stale AWS_SESSION_TOKEN, or a region
      that the account has not enabled.
    hit: |-
      Error: validating provider credentials: api error InvalidClientTokenId: The security token included in the request is invalid.
    miss: |-
      Error: the client token was used with other parameters

  - name: google-token-refused
    match: |-
      invalid_grant|invalid_rapt|reauthentication (?:is needed|failed|required)|request had invalid authentication credentials|token has been expired or revoked|access_token_expired
    summary: the OAuth credentials have expired or were revoked
    fix: |-
      Sign in again (for Google Cloud, `gcloud auth application-default login`), or replace the key. A fixed access
      token lasts an hour.
    hit: |-
      Error: oauth2: cannot fetch token: 400 Bad Request Response: {"error": "invalid_grant"}
    miss: |-
      Error: the grant has an invalid privilege

  - name: azure-token-refused
    match: |-
      aadsts(?:7000222|7000215|700082|70008|70043|700024|50173|50132|50133|50076|50078|50079|700016|70021|700213|700027|50126|90002)\b|expiredauthenticationtoken|invalidauthenticationtoken|server failed to authenticate the request
    summary: Azure did not accept the credentials<< ({code})>>
    fix: |-
      Run `az login` again, or give the service principal a new secret (its value, not its ID). For OIDC, check the
      tenant, the client and the federated credential's subject.
    hit: |-
      Error: AADSTS7000222: The provided client secret keys for app '1111' are expired.
    miss: |-
      Error: the secret's expiry date must be in the future

  - name: credentials-refused
    rank: general
    match: |-
      (?:token|credentials?|session|jwt|api key|password|secret) (?:has |have |is |are |was )?(?:been )?(?:expired|revoked)|expired (?:access |auth\w* )?(?:token|credentials)|token_expired
      bad credentials|invalid (?:api |access |auth\w* |bearer )?(?:token|credentials)|invalid api.?key|invalid_client|you must be logged in|unable to authenticate|authentication (?:failed|error|failure)|code = unauthenticated|login failed for user|incorrect username or password
      \b401 unauthorized|(?:status ?(?:code)?|error|code|http)[:= ]+401\b|: 401\b|(?:^|: )unauthorized(?:$|[:.,]| with| on| \()|\(401\)
      (?:token|api.?key|credentials?) (?:provided )?(?:is|are|was) (?:invalid|not valid|no longer valid|incorrect)|invalid (?:user(?:name)? (?:or|and|/) ?)?password|token.{0,30}has expired|\[401\]|httpstatus.?code.{0,3}401|notauthenticated|unauthenticated|invalid_token|failed to authenticate|invalid (?:role|secret)[ _](?:or secret )?id
      (?:session|login|ticket) (?:is |was |has )?(?:not authenticated|timed out|invalid|no longer valid|not valid)|\bnot_authenticated|invalid session|(?:incorrect|wrong|bad) (?:user ?name|password|api.?key|credentials|token)|(?:user ?name|password) (?:is |was )?(?:incorrect|wrong)
      (?:login|log ?in|authentication|authenticating) (?:has |was )?(?:failed|unsuccessful|rejected)|(?:failed|unable) to (?:log ?in|sign in)|could not (?:authenticate|log ?in)|cannot complete login|(?:log ?in|sign in|authenticate) again|re-?authenticate
      (?:ensure|check|verify) (?:that )?your .{0,80}(?:secret|token|credentials|api.?key|password)\w* (?:is|are) (?:correct|valid)|invalid (?:client.?secret|access.?key|signature|jwt|authorization)|\b401[ -]+(?:not ?authenticated|invalid|\{)|\b401:
      token contains an invalid number of segments|malformed (?:jwt|token)|token is malformed
    summary: >-
      the credentials<< of {identity}>> were refused<< by {host}>>: they have expired or are wrong
    fix: |-
      Renew the token or password and check that the run uses the new one. For Kubernetes, use an exec block: a
      token from a data source is kept in the plan and expires before the apply.
    hit: |-
      Error: GET https://api.github.com/user: 401 Bad credentials []
    miss: |-
      Error: port 401 is not in the allowed range

  - name: database-login-refused
    match: |-
      password authentication failed|error 1045|using password: yes
    summary: the database refused the password<< of {identity}>>
    fix: |-
      Check the provider's user and password against the current secret, and that this user may connect from the
      runner's address.
    hit: |-
      Error: pq: password authentication failed for user "deploy"
    miss: |-
      Error: the password must have eight characters

  - name: vault-token-refused
    rank: decisive
    match: |-
      (?:auth/token/lookup-self|code: 403).{0,120}invalid token|auth/token/lookup-self.{0,80}permission denied
    summary: Vault did not accept the token
    fix: |-
      Log in again, and check VAULT_NAMESPACE. The token has expired, or lacks the default policy.
    hit: |-
      Error: Error making API request.

      URL: GET https://vault.example.com/v1/auth/token/lookup-self
      Code: 403. Errors:

      * permission denied
    miss: |-
      Error: Error making API request.

      URL: GET https://vault.example.com/v1/kv/app
      Code: 403. Errors:

      * permission denied
