about: The saved plan no longer fits the state.
rules:
  - name: saved-plan-stale
    rank: decisive
    match: |-
      saved plan is stale|plan file can no longer be applied|saved plan does not match the given state|different state lineage|plan was created against an older state|saved plan is (?:discarded|already applied)
      no plan found at path|plan (?:is|has become) (?:stale|out of date|outdated)|stale plan|saved plan is for a different workspace
    summary: the state has changed since this plan was made
    fix: |-
      Plan again, review the new plan and apply that. Nothing was changed.
    hit: |-
      Error: Saved plan is stale

      The given plan file can no longer be applied.
    miss: |-
      Error: the backup plan has a stale selection
