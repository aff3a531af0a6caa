about: The directory is not initialised for this configuration.
rules:
  - name: needs-init
    rank: decisive
    match: |-
      ^(?:backend )?(?:re)?initialization required|^backend configuration (?:block has )?changed|^module not installed|^module (?:source has|version requirements have) changed|^(?:hcp terraform|terraform cloud) initialization required
      no suitable version installed|could not satisfy plugin requirements|to obtain schema: (?:unknown|unavailable) provider|^missing required provider
    summary: >-
      the directory is not initialised for this configuration: {title}
    fix: |-
      Run init. After a change of backend, choose -migrate-state to take the state along, or -reconfigure to leave
      it.
    hit: |-
      Error: Module not installed

      This module is not yet installed.
    miss: |-
      Error: the kernel module is not installed on the image
