about: >-
  An operation was given up before the service had finished it, or the run reached the operator's time limit.
rules:
  - name: wait-timed-out
    rank: general
    match: |-
      timeout while waiting for (?:state|resource|plugin to)|timed out waiting for|timeout (?:while )?waiting for|timed out while waiting|exceeded max wait time
      (?:polling|waiting|waitforcompletion|future#\w+).{0,200}context (?:deadline exceeded|has been cancelled)|did not (?:become ready|complete) (?:with)?in
      waiting for rollout to finish|exceeded its progress deadline|operation timed out after
      osprovisioningtimedout|did not finish in the allotted time|timeout while polling|timed out after \d
    unless: |-
      plugin to start
    summary: gave up waiting<< for {resource}>><< after {duration}>><<, in state {last_state}>>
    fix: |-
      Look at the object in its service (for Kubernetes, the pods' events) to see why it is not ready. If it is only
      slow, raise the resource's timeout. It may still finish, so check before you apply again.
    hit: |-
      Error: waiting for RDS Cluster (orders) create: timeout while waiting for state to become 'available' (last state: 'creating', timeout: 2h0m0s)
    miss: |-
      Error: expected timeout to be in the range (1 - 900), got 1000

  - name: deadline-exceeded
    rank: wrapper
    match: |-
      context deadline exceeded|code = deadlineexceeded|timeout - last error|job (?:has )?(?:exceeded the maximum execution time|timed out)|execution took longer than
      would exceed context deadline
    unless: |-
      (?:get|post|put|patch|delete|head) "?https?://\S+ context deadline exceeded
      error while installing|provider registry|module registry|discovery document
    summary: the operation<< on {resource}>> ran out of time
    fix: |-
      Look at the object in its service to see what it waits for, and raise the resource's timeout if it is only
      slow. It may still finish, so check before you apply again.
    hit: |-
      Error: context deadline exceeded

        with helm_release.grafana,
        on main.tf line 3:
    miss: |-
      Error: ack_deadline_seconds exceeded the range
