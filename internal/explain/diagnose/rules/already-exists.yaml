about: Something with this name exists, and is not in this state.
rules:
  - name: helm-name-in-use
    match: |-
      cannot re-?use a name that is still in use|exists and cannot be imported into the current release|rendered manifests contain a resource that already exists|invalid ownership metadata
    summary: the Helm release<< of {resource}>>, or an object in its chart, already exists
    fix: |-
      Look with `helm list --all -n NAMESPACE`. Uninstall a release that a failed run left behind, or import a sound
      one:
        import {
          to = {resource|helm_release.NAME}
          id = "NAMESPACE/RELEASE"
        }
    hit: |-
      Error: cannot re-use a name that is still in use

        with helm_release.ingress,
        on main.tf line 1:
    miss: |-
      Error: the chart's name cannot be empty

  - name: name-taken
    match: |-
      bucketalreadyexists|storageaccountalreadytaken|requested bucket name is not available|(?:name|domain|hostname) \S* ?(?:is )?(?:already taken|not available)|needs to be globally unique|vaultalreadyexists|dnsrecordinuse|cnamealreadyexists
    summary: the name<< {object}>> is taken, perhaps in another account<< ({resource})>>
    fix: |-
      Such names are global: choose another. If it is yours, import it, or recover or purge it if it was
      soft-deleted.
    hit: |-
      Error: creating S3 Bucket (assets): api error BucketAlreadyExists
    miss: |-
      Error: the bucket's name is too short

  - name: soft-deleted
    match: |-
      already scheduled for deletion|soft.?deleted \w+(?: \w+)? exists|deleted but recoverable|existing soft-deleted|queuedeletedrecently
    summary: a deleted object still holds the name<< {object}>><< ({resource})>>
    fix: |-
      Restore and import it, purge it, or choose another name.
    hit: |-
      Error: creating Secrets Manager Secret (db): You can't create this secret because a secret with this name is already scheduled for deletion.
    miss: |-
      Error: the schedule for deletion has no days

  - name: already-exists
    match: |-
      already[ _]?exists?|alreadyownedbyyou|already own it|needs to be imported|\.duplicate\b|duplicate(?:targetgroupname|loadbalancername|listener|record|resource)|resourceexistsexception|roleassignmentexists|alreadyassociated|priorityinuse|entityexists
      (?:has )?already been taken|is already (?:in use|taken|registered|a member|associated|used)|name must be unique|duplicate (?:key value|entry)|same name.{0,20}exists|path is already in use|existing mount at|error 1(?:007|396)\b.{0,40}(?:create|exists)|conflicting object with one or more|already managed by (?:terraform|opentofu)
      [a-z](?:name|alias|group|domain)(?:exists|inuse)|duplicate(?:account|certificate|organizationalunit|policy|provider|user|item|truststore|report)|alreadyregistered|alreadyinorganization|was not idempotent|, duplicate(?:$| with)|code="?nameinuse
      already (?:defined in ingress|allocated|subscribed|present|claimed|bound to|attached to|enabled|been (?:created|registered|used|added)|has an? (?:\w+ ){0,3}(?:named|with|rule|record|policy))|name (?:is )?(?:taken|not unique|in use)|exists already|identical record
      duplicate (?:\w+ ){0,2}(?:name|rule|record|key|port|route|policy|label|id)\b|conflicts? with (?:an? |the )?(?:existing|another|other)|(?:another|an existing) \w+(?: \w+)? (?:with|has|uses) (?:the )?(?:same|this|that)|is (?:a )?duplicate|not unique|unique constraint|already (?:been )?(?:taken|installed|assigned|configured|in use)
    unless: |-
      destination path '[^']*' already exists|workspace "[^"]*" already exists
      ^(?:error )?(?:deleting|destroying)|address already in use|duplicate resource "
      ^duplicate |duplicate (?:output|variable|local)|names must be unique|already assigned to|configuration files
    summary: >-
      {object|the object} already exists<<, but is not in state as {resource}>>
    fix: |-
      If it is meant to be managed here, import it (the provider's page gives the form of the ID); otherwise choose
      another name. First check that no other state manages it, and that this is the right workspace.
        <<import {
          to = {resource}
          id = "{object|ID}"
        }>>
    hit: |-
      Error: creating IAM Role (deploy): EntityAlreadyExists: Role with name deploy already exists.

        with aws_iam_role.deploy,
        on iam.tf line 1:
    miss: |-
      Error: the role does not exist

  - name: create-conflict
    rank: wrapper
    match: |-
      \b409\b.{0,20}conflict|conflict.{0,20}\b409\b|(?:status ?(?:code)?|error|code)[:= ]+409\b
    with: |-
      \b(?:creat|add)(?:e|ing)?\b|\bpost "?https?://
    unless: |-
      delet|in progress|concurrent|another operation|retry|try again|locked|etag|state
    summary: the create<< of {resource}>> met a conflict, which usually means that the object exists
    fix: |-
      The service gave no detail. Look for an object of this name, and import it or choose another name.
    hit: |-
      Error: error creating Identity Provider: 409 Conflict
    miss: |-
      Error: error creating the rule: 409 Conflict: another operation is in progress
