# Prometheus alert rules, for a scrape job named bastion. Check them with: promtool test rules alerts.test.yml
groups:
  - name: bastion
    rules:
      - alert: BastionDown
        expr: up{job="bastion"} == 0
        for: 5m
        annotations:
          summary: "{{ $labels.instance }} does not answer. Read its log."

      - alert: BastionUnwell
        expr: bastion_healthy == 0
        for: 5m
        annotations:
          summary: "The {{ $labels.part }} check fails. Run bastion status."

      - alert: BastionSlow
        expr: histogram_quantile(0.95, rate(bastion_response_seconds_bucket[10m])) > 1
        for: 10m
        annotations:
          summary: "One answer in twenty takes over a second. Add a process or a core."

      - alert: BastionLosingInteractions
        expr: sum without (outcome) (increase(bastion_interactions_total{outcome=~"error|dropped|late|lost"}[10m])) > 10
        annotations:
          summary: "Players are getting errors or no answer. Read the log."

      # Some always fail, in servers that have deleted the channel.
      - alert: BastionPostsFailing
        expr: |
          increase(bastion_posts_total{outcome="failed"}[1h]) > 10
          > ignoring (outcome) increase(bastion_posts_total{outcome="sent"}[1h])
        for: 15m
        annotations:
          summary: "More daily posts fail than arrive. bastion status gives the causes."

      # Discord bans an address at 10,000 refused requests in ten minutes.
      - alert: BastionRateLimited
        expr: sum without (scope) (increase(bastion_rate_limits_total[10m])) > 500
        annotations:
          summary: "Discord is answering 429. Look for another program on this token."

      - alert: BastionJobsLate
        expr: bastion_oldest_due_job_seconds > 300
        for: 5m
        annotations:
          summary: "Posts, edits or reminders are not going out. bastion status gives the last error."
