about: An account's limit on resources was reached, or the service has no capacity.
rules:
  - name: google-quota
    match: |-
      quota '[^']+' exceeded|insufficient (?:regional |project )?quota|quota_exceeded|exceeded your allotted project quota|cloud billing quota exceeded
    summary: the Google Cloud quota<< {quota}>> is used up<< (limit {limit})>>
    fix: |-
      Raise {quota|the quota} under IAM & Admin, Quotas, or free what is not in use. Retrying will not help.
    hit: |-
      Error: Quota 'CPUS' exceeded. Limit: 24.0 in region europe-west1.
    miss: |-
      Error: the quota project is not set

  - name: kubernetes-quota
    match: |-
      exceeded quota: 
    summary: the namespace's ResourceQuota<< {quota}>> is used up
    fix: |-
      Lower the requests, or raise the quota: `kubectl describe resourcequota` shows what is used.
    hit: |-
      Error: pods "web" is forbidden: exceeded quota: compute, requested: cpu=2, used: cpu=7, limited: cpu=8
    miss: |-
      Error: the quota's scope is unknown

  - name: no-capacity
    match: |-
      insufficient\w*capacity|zone_resource_pool_exhausted|does not have enough resources available|allocationfailed|skunotavailable|gce_stockout|out of (?:host )?capacity|insufficientfreeaddresses|ip_space_exhausted|subnetisfull
    summary: there is no capacity left<< for {resource}>><< ({code})>>
    fix: |-
      Choose another zone, size or address range, or try again later.
    hit: |-
      Error: api error InsufficientInstanceCapacity: We currently do not have sufficient capacity in the Availability Zone you requested.
    miss: |-
      Error: desired_capacity is below min_size

  - name: service-quota
    match: |-
      limits?exceeded|quota_?exceed|limitreached|quotareached|maxspotinstancecountexceeded|overquota|insufficientquota|insufficientvcpuquota
      exceeding approved .{0,80}quota|exceeding quota limits|cannot exceed quota|quota (?:limit )?(?:has been |is |was )?(?:exceeded|reached|exhausted)|(?:exceed(?:s|ed)?|reached) (?:the |your |its |a )?(?:[\w'-]+ ){0,4}quota|without additional quota|quota increase|not enough quota
      toomany(?:[a-qs-t]|re[a-pr-z]|r[a-df-z]|un|v)\w+|max(?:imum)?numberof\w+exceeded|quota(?:for|per)\w+exceeded|codestorageexceeded|exceedslimit|overlimit\b|resourcelimitexception|maxactiveresourcesexceeded|quotas? (?:limits? )?exceeded
      quota (?:allows for|has been (?:met|used)|is (?:not enough|insufficient|too low))|(?:over|out of|insufficient) (?:\w+ ){0,2}quota|exceeds? (?:\w+ ){0,3}quotas?|(?:service|vcpu) limit (?:increase|of \d)|request (?:a|an) (?:\w+ ){0,3}limit increase
      no (?:more )?(?:licen[sc]es|seats) (?:are )?(?:available|left|remaining)|(?:licen[sc]e|seat|plan|subscription) limit
    unless: |-
      requestlimitexceeded|retry quota exceeded|rate exceeded
      ratelimitexceeded|toomanyfailedattempts
    summary: the quota<< {quota}>> is used up<< (limit {limit})>><< for {resource}>>
    fix: |-
      Ask for a higher {quota|quota} in this account and region (Service Quotas on AWS, Usage + quotas on Azure), or
      free what is not in use. Retrying will not help.
    hit: |-
      Error: creating EC2 VPC: api error VpcLimitExceeded: The maximum number of VPCs has been reached.
    miss: |-
      Error: the limit must not be negative

  - name: limit-reached
    rank: general
    match: |-
      maximum (?:allowed )?number of .{0,80}(?:reached|exceeded)|(?:reached|exceed(?:s|ed)?) (?:the |your |its )?(?:[\w-]+ ){0,3}(?:limit|maximum (?:allowed )?number)\b|\blimit (?:of \d+ .{0,40})?(?:has been |was |is )?(?:reached|exceeded)|cannot (?:create|have) more than \d+|too many (?:connections|clients)|remaining connection slots
    unless: |-
      characters|length|\bsize\b|bytes|time limit|retry limit|number of (?:retries|attempts)
    summary: a limit of the service was reached<< for {resource}>>
    fix: |-
      Free what is not in use, or ask the service for a higher limit.
    hit: |-
      Error: creating droplet: 422 creating this droplet will exceed your droplet limit
    miss: |-
      Error: the name exceeds the limit of 32 characters
