about: >-
  A policy refused the run. The operator's policy file names its rule itself; the rule here knows other policy
  engines. A cloud's own policies are permission-denied.
rules:
  - name: policy-check-failed
    match: |-
      (?:sentinel|opa|conftest|organization) policy (?:check|evaluation) (?:hard )?failed|policy check (?:hard |soft )?failed|hard-mandatory.{0,30}fail|all policies must pass|policy set\(s\) did not pass|some policy sets did not pass
    summary: a policy check refused the plan
    fix: |-
      Change what the failing policy names, or ask the policy's owners for an approval.
    hit: |-
      Error: Organization policy check hard failed.
    miss: |-
      Error: the policy document failed to parse
