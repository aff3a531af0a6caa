about: Something cannot be deleted or changed while other things use it, or while it is protected.
rules:
  - name: not-empty
    match: |-
      [a-z]notempty|(?:bucket|repository|zone|vault|folder|dataset|database|namespace)\b.{0,80}(?:is not empty|isn't empty|still contains)|resource group still contains resources|without .force_destroy. set
    summary: >-
      {object|the object} cannot be deleted while it has content<< ({resource})>>
    fix: |-
      Move or delete the content. To let Terraform delete it for good, set force_destroy or its like, and apply that
      before you destroy.
    hit: |-
      Error: deleting S3 Bucket (logs): api error BucketNotEmpty: The bucket you tried to delete is not empty
    miss: |-
      Error: the bucket's name must not be empty

  - name: has-dependents
    rank: decisive
    match: |-
      dependencyviolation|deleteconflict|resourceinusebyanotherresource|inuse\w*cannotbe(?:deleted|updated|removed)|cannotbedeleted|cannotdelete|has dependencies and cannot|has a dependent object|is already being used by|objects depend on it|nicinuse|invalidgroup\.inuse|wafassociateditem|clustercontains\w+exception
    summary: >-
      {object|the object} cannot be deleted<< ({resource})>> while something depends on it<<: {blocker}>>
    fix: |-
      Delete or detach {blocker|what uses it} first. In a network, that is often an interface or load balancer that
      Kubernetes or Lambda made outside Terraform. For a replacement, use create_before_destroy. Do not remove it
      from state.
    hit: |-
      Error: deleting Security Group (sg-0a1b): DependencyViolation: resource sg-0a1b has a dependent object
    miss: |-
      Error: the dependency's version is in violation of the licence

  - name: in-use
    match: |-
      [a-z.]inuse|resourcedependency|(?:is|are) (?:still |currently )?(?:in use|being used|attached|referenced|associated)|in use by|still (?:in use|has|have|using|referenced|attached|contains?|members? of)|being accessed by other users|has (?:\w+ ){0,2}(?:attached|dependent|dependencies|child|nested resources)|violates foreign key|before nested resources are deleted
      (?:must|please) (?:first )?(?:detach|delete|remove|disassociate) .{0,80}(?:first|before)|cannot (?:be )?(?:delete|remove|drop)\w* .{0,80}(?:because|while|as) (?:it|there|one)
      is (?:still )?using its|(?:used|referenced|required) by (?:one or more|another|other|the following|resource|an? |\d)|has (?:\w+ ){0,2}(?:members|children|active \w+|associations|associated|references)|is a (?:member|dependency) of|are (?:\w+ ){0,3}(?:depend|using)|depend(?:s|ed)? on (?:it|by|this)|contains? (?:\w+ ){0,2}(?:resources|objects|instances|records)|while it (?:has|is|contains)|only empty \w+ can
      \bin use\b|reference not zero|(?:one or more|other|some) \w+(?: \w+)? (?:have|has|are|is|still)|still (?:allocated|assigned|bound|linked|mounted|connected|exists? in)|(?:is|are) (?:assigned|bound|linked|mounted) to|currently a lease on|(?:has|have|contains?) (?:existing|dependents?|dependants?)|non-?empty
    with: |-
      delet|destroy|remov|detach|drop
    unless: |-
      already exists|protection|another process
    summary: >-
      {object|the object} is still in use<< ({resource})>><<: {blocker}>>
    fix: |-
      Delete or detach {blocker|what uses it} first. If both are in this configuration, make the dependency
      explicit, or use create_before_destroy.
    hit: |-
      Error: deleting Target Group (web): ResourceInUse: Target group 'web' is currently in use by a listener or a rule
    miss: |-
      Error: creating Table: ResourceInUseException: Table already exists: locks

  - name: deletion-protection
    rank: general
    match: |-
      deletion.?protection (?:is )?(?:enabled|is set|set to true|=false)|(?:disable|setting) deletion.?protection|termination protection|disableapitermination|cannot delete protected
    summary: >-
      {resource|the object} is protected against deletion
    fix: |-
      Check that the plan is meant to destroy it. If so, switch the protection off and apply that first.
    hit: |-
      Error: cannot destroy instance without setting deletion_protection=false and running terraform apply
    miss: |-
      Error: the branch protection has no pattern
