about: A program that a provider or a provisioner started ran, and failed.
rules:
  - name: credential-plugin-failed
    rank: general
    match: |-
      executable \S+ failed with exit code|getting credentials: (?:exec|decoding stdout)|error executing access token command|error in credential_process|credential[ _]process.{0,40}(?:error|fail)|processproviderexecutionerror|error getting credentials - err
      exec plugin.{0,40}(?:failed|error)|couldn't get version/kind.{0,40}json parse error
    summary: the credential plugin<< {tool}>> failed<< with exit code {exit_code}>>
    fix: |-
      Run it by hand as the runner's user, with the arguments and environment of the exec block: the provider hides
      what it prints. Usually its own credentials, profile or region are missing.
    hit: |-
      Error: Get "https://k8s.example.com/api": getting credentials: exec: executable aws failed with exit code 255
    miss: |-
      Error: getting credentials for the database took too long

  - name: command-failed
    rank: wrapper
    match: |-
      (?:local|remote)-exec provisioner error|error running command|external program execution failed|failed to execute "|error executing "[^"]+": process exited|unexpected external program results|command "[^"]+" produced invalid json|error running hook
      (?:waiting for the|running|invoking|launching) azure cli|process exited with status \d+|script exited with non-zero|hook \S+ failed|external program.{0,40}(?:error|fail)
    summary: a command<< of {resource}>> failed<< with exit code {exit_code}>>
    fix: |-
      Its own output says why. Run it by hand in the module's directory. A failed provisioner taints its resource,
      so the next apply replaces that.
    hit: |-
      Error: local-exec provisioner error

        with terraform_data.seed,
        on main.tf line 2:

      Error running command './seed.sh': exit status 3. Output: no rows
    miss: |-
      Error: the container's command must be a list

  - name: command-not-runnable
    rank: decisive
    match: |-
      fork/exec \S+ (?:permission denied|exec format error|%1 is not a valid win32)|\b(?:sh|bash)(?:: line \d+|: \d+)?: \S+: (?:permission denied|cannot execute)|exit status 126\b
    unless: |-
      terraform-provider-|instantiate provider
    summary: >-
      {tool|a command} is there, but cannot be run
    fix: |-
      Give it the execute bit (`git update-index --chmod=+x`), and check that it is built for this platform.
    hit: |-
      Error: Get "https://k8s.example.com/api": getting credentials: exec: fork/exec /opt/bin/aws: exec format error
    miss: |-
      Error: open seed.sql: permission denied
