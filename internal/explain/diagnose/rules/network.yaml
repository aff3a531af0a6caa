about: A host could not be resolved or reached, or the connection broke. `init` and `plan` may be retried.
rules:
  - name: proxy-failed
    match: |-
      proxyconnect tcp|proxy authentication required|received http code \d+ from proxy|connect tunnel failed|socks connect tcp
    summary: the proxy<< {proxy}>> did not connect<< to {host}>>
    fix: |-
      Check HTTPS_PROXY and its credentials, and list internal hosts in NO_PROXY.
    hit: |-
      Error: Get "https://sts.amazonaws.com/": proxyconnect tcp: dial tcp 10.0.0.3:3128: connect: connection refused
    miss: |-
      Error: the RDS proxy has no target

  - name: dns-failed
    match: |-
      no such host|dial tcp:? lookup |lookup \S+ on \S+:53|server misbehaving|temporary failure in name resolution|could not resolve (?:host|proxy)|name or service not known|getaddrinfo|nodename nor servname|no address associated with hostname
      \benotfound\b|\beai_again\b|name resolution (?:error|fail)|unable to resolve host
    summary: the name {host|of the server} could not be resolved
    fix: |-
      Check the name for a wrong region or an empty variable, then the runner's DNS. A private endpoint resolves
      only inside its network or VPN.
    hit: |-
      Error: Post "https://sts.eu-west-9.amazonaws.com/": dial tcp: lookup sts.eu-west-9.amazonaws.com: no such host
    miss: |-
      Error: the hosted zone has no such record

  - name: connection-failed
    match: |-
      connection refused|actively refused|no route to host|network is (?:unreachable|down)|host is (?:down|unreachable)|i/o timeout|tls handshake timeout|(?:connect|read|write): (?:connection|operation) timed out|port \d+: (?:connection|operation) timed out
      connectex: |cannot assign requested address|failed to connect to \S+ port|could not connect to the endpoint url|connected party did not properly respond|cannot connect to the docker daemon|connection to the server \S+ was refused
      client\.timeout exceeded|request canceled while waiting for connection|timeout awaiting response headers|dial tcp \S+ (?:connect: |operation was canceled)
      connection (?:has )?timed out|\be(?:connrefused|timedout|hostunreach|netunreach)\b|failed to establish a new connection|error pinging docker server|client has run out of available brokers|unable to open tcp connection|unreachable (?:network|host)|connect timeout on endpoint
    unless: |-
      dial unix \S*plugin
    summary: >-
      {host|the server} could not be reached<<: {network_error}>>
    fix: |-
      Check that the address is right and the service is up, and that firewalls, allow lists and routes let this
      runner through. A refusal means that nothing listens there; a timeout means that packets are dropped.
    hit: |-
      Error: Get "https://10.2.0.4/version": dial tcp 10.2.0.4:443: i/o timeout
    miss: |-
      Error: the peering connection was rejected by its owner

  - name: connection-broken
    rank: general
    match: |-
      connection reset|forcibly closed by the remote host|broken pipe|http2: (?:client connection lost|server sent goaway)|use of closed network connection|stream error: stream id|server closed idle connection|tls: bad record mac|connection was aborted|software caused connection abort
      (?:get|post|put|patch|delete|head) "?https?://\S+ (?:unexpected )?eof|error while installing .{0,200}unexpected eof|driver: bad connection|transport connection broken
      \beconnreset\b|socket hang up|remote end hung up unexpectedly|connection (?:was )?closed (?:by|unexpectedly)|unexpected eof while reading|invalid connection$
      ssh: handshake failed: (?:eof|read tcp)
    unless: |-
      (?:read|write) unix |write \|1|/dev/stdout
    summary: >-
      the connection to {host|the server} broke<<: {network_error}>>
    fix: |-
      Run again. If it keeps happening, look for a proxy, VPN or firewall that cuts connections. After an apply,
      plan first: the request may have arrived.
    hit: |-
      Error: Get "https://api.example.com/v2/zones": read tcp 10.0.0.2:51000->203.0.113.9:443: read: connection reset by peer
    miss: |-
      Error: the password reset has failed

  - name: request-unanswered
    rank: wrapper
    match: |-
      context deadline exceeded|send request failed|request send failed|unable to connect to the server|dial tcp
    with: |-
      (?:get|post|put|patch|delete|head) "?https?://|send request|request send|unable to connect|dial tcp
      error while installing|discovery document
    unless: |-
      (?:waiting|polling) (?:for|after)|future#
    summary: >-
      {host|the server} did not answer
    fix: |-
      Check that the address is right and that this runner can reach it, then run again.
    hit: |-
      Error: Get "https://api.example.com/v2/zones": context deadline exceeded
    miss: |-
      Error: the request was sent twice
