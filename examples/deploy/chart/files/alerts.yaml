# A Prometheus rule file. The chart puts in the release's namespace, and keeps the groups of the
# parts that are on. A standby's view of the groups may be minutes old, so their alerts leave it out.
groups:
  - name: nodegroups
    rules:
      - alert: NodegroupsDown
        expr: up{namespace="nodegroups", container=~"serve|termination-handler|fence-controller"} == 0
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.container }} in {{ $labels.pod }} cannot be scraped."

  - name: nodegroups-serve
    rules:
      - alert: NodegroupsNotScaling
        expr: absent(nodegroups_standby{namespace="nodegroups"} == 0)
        for: 10m
        labels: { severity: critical }
        annotations:
          summary: No autoscaler is calling serve, or no serve is scraped. Look at the autoscaler's pods.
      - alert: NodegroupsNotReady
        expr: nodegroups_ready{namespace="nodegroups"} == 0
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: "serve in {{ $labels.pod }} has read no group. `nodegroups status` says why."
      - alert: NodegroupsNoGroups
        expr: max by (namespace) (nodegroups_groups{namespace="nodegroups"}) == 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: serve finds no group. Check its specs and the groups' tags.
      - alert: NodegroupsScopeUnread
        expr: max by (namespace, cloud, scope) (nodegroups_scope_age_seconds{namespace="nodegroups"}) > 600
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.scope }} has not been read for over 10 minutes, so its groups do not scale."
      - alert: NodegroupsScopeProblems
        expr: max by (namespace, cloud, scope) (nodegroups_scope_problems{namespace="nodegroups"}) > 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.scope }} has a lasting problem. `nodegroups status` names it."
      - alert: NodegroupsThrottled
        expr: sum by (namespace, cloud) (increase(nodegroups_cloud_throttled_total{namespace="nodegroups"}[5m])) > 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.cloud }} keeps throttling requests. Consider a longer --refresh-interval."
      - alert: NodegroupsGroupLeftOut
        expr: |
          nodegroups_group_offered{namespace="nodegroups"} == 0
          unless on (instance) nodegroups_standby{namespace="nodegroups"} == 1
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.group }} is left out of autoscaling. `nodegroups status` says why."
      - alert: NodegroupsScaleUpFailed
        expr: |
          increase(nodegroups_group_failed_scale_ups_total{namespace="nodegroups"}[15m]) > 0
          unless on (instance) nodegroups_standby{namespace="nodegroups"} == 1
        labels: { severity: warning }
        annotations:
          summary: "The cloud failed a scale-up of {{ $labels.group }}. `nodegroups status` has its error."
      - alert: NodegroupsWriteDenied
        expr: nodegroups_group_write_denied{namespace="nodegroups"} == 1
        labels: { severity: critical }
        annotations:
          summary: "A write to {{ $labels.group }} was denied, so it cannot scale. `nodegroups doctor` names the missing right."
      - alert: NodegroupsWriteStuck
        expr: nodegroups_group_oldest_write_seconds{namespace="nodegroups"} > 600
        labels: { severity: warning }
        annotations:
          summary: "A write to {{ $labels.group }} has waited over 10 minutes. `nodegroups status` says for what."
      - alert: NodegroupsNoHeadroom
        expr: |
          nodegroups_group_headroom_limited{namespace="nodegroups"} == 1
          and on (instance, group) nodegroups_group_headroom{namespace="nodegroups"} == 0
          unless on (instance) nodegroups_standby{namespace="nodegroups"} == 1
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.group }} is under its maximum and cannot grow. The cause: {{ $labels.cause }}."
      - alert: NodegroupsGroupAtMaximum
        expr: |
          nodegroups_group_target_size{namespace="nodegroups"} >= nodegroups_group_max_size
          and nodegroups_group_max_size > nodegroups_group_min_size
          unless on (instance) nodegroups_standby{namespace="nodegroups"} == 1
        for: 30m
        labels: { severity: info }
        annotations:
          summary: "{{ $labels.group }} is at its maximum size."

  - name: nodegroups-handler
    rules:
      - alert: NodegroupsHandlerBlind
        expr: time() - nodegroups_termination_last_poll_timestamp_seconds{namespace="nodegroups"} > 600
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.pod }} cannot read the cloud's notices, so its node would not be drained."

  - name: nodegroups-fence
    rules:
      - alert: NodegroupsFenceBlind
        expr: max by (namespace) (nodegroups_fence_watching{namespace="nodegroups"}) == 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: No fence controller can watch the Nodes, so none would be fenced.
      - alert: NodegroupsFenceFailed
        expr: sum by (namespace, reason) (increase(nodegroups_fence_decisions_total{namespace="nodegroups", type="failed", reason!="watch"}[1h])) > 0
        labels: { severity: critical }
        annotations:
          summary: "A node could not be fenced or unfenced, because a {{ $labels.reason }} call failed. The Event FenceFailed names it."
      - alert: NodegroupsNodeFenced
        expr: sum by (namespace) (increase(nodegroups_fence_decisions_total{namespace="nodegroups", type="fenced"}[15m])) > 0
        labels: { severity: info }
        annotations:
          summary: A lost node was fenced. The Event Fenced names it.
