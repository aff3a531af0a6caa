about: No rule explains the error, so it is quoted as it was printed.
rules:
  - name: consequence
    rank: symptom
    match: |-
      ^request cancell?ed|request was cancell?ed|context canceled$|^error (?:applying plan|refreshing state|running plan|asking for user input):?(?: \d+ error(?:s|\(s\))? occurred:)?$|^(?:\S+ )?\d+ error(?:s|\(s\))? occurred:$
      ^(?:process completed|terraform exited|the process '[^']+' failed|job failed:?|script returned) (?:with )?(?:exit )?code \d+\.?$|^exit status \d+$|^\*\*\w+ (?:error|failed)\*\*$|^(?:terraform|tofu) invocation failed in \S+(?: \S+)?$
      ^(?:terraform|tofu) command '\w+' failed with exit code '\d'|^(?:terraform|opentofu) encountered problems during initiali|^hit multiple errors|^unable to determine underlying exit code|^error occurred:?$|^(?:plan|apply|run|terraform \w+) failed[.!]?$
      ^\S+: unable to read remote state$
    unless: |-
      grpcprovider
    summary: >-
      the run failed: {title}
    fix: |-
      This follows from another failure. Look earlier in the output, or run again with TF_LOG=debug.
    hit: |-
      Error: Process completed with exit code 1.
    miss: |-
      Error: the order was cancelled by the vendor

  - name: unknown
    summary: >-
      {title}
    fix: |-
      tfwrap has no rule for this error. TF_LOG=debug shows the calls that led to it.
    hit: |-
      Error: the flux capacitor is misaligned
    miss: |-
      Error: write plan.out: no space left on device
