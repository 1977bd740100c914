# Each rule is quiet at first, and fires once its trouble has lasted.
rule_files: [alerts.yml]
tests:
  - interval: 1m
    input_series:
      - { series: 'up{job="bastion", instance="one"}', values: 1x10 0x10 }
    alert_rule_test:
      - { alertname: BastionDown, eval_time: 13m }
      - alertname: BastionDown
        eval_time: 20m
        exp_alerts:
          - exp_labels: { job: bastion, instance: one }
            exp_annotations: { summary: "one does not answer. Read its log." }

  - interval: 1m
    input_series:
      - { series: 'bastion_healthy{part="backups"}', values: 1x10 0x10 }
    alert_rule_test:
      - { alertname: BastionUnwell, eval_time: 13m }
      - alertname: BastionUnwell
        eval_time: 20m
        exp_alerts:
          - exp_labels: { part: backups }
            exp_annotations: { summary: "The backups check fails. Run bastion status." }

  - interval: 1m
    input_series:
      - { series: 'bastion_response_seconds_bucket{le="1.0"}', values: 0+100x20 2050+50x20 }
      - { series: 'bastion_response_seconds_bucket{le="2.0"}', values: 0+100x41 }
      - { series: 'bastion_response_seconds_bucket{le="+Inf"}', values: 0+100x41 }
    alert_rule_test:
      - { alertname: BastionSlow, eval_time: 20m }
      - alertname: BastionSlow
        eval_time: 40m
        exp_alerts:
          - exp_labels: {}
            exp_annotations: { summary: "One answer in twenty takes over a second. Add a process or a core." }

  - interval: 1m
    input_series:
      - { series: 'bastion_interactions_total{outcome="ok"}', values: 0+100x21 }
      - { series: 'bastion_interactions_total{outcome="dropped"}', values: 0x10 5+5x10 }
    alert_rule_test:
      - { alertname: BastionLosingInteractions, eval_time: 10m }
      - alertname: BastionLosingInteractions
        eval_time: 20m
        exp_alerts:
          - exp_labels: {}
            exp_annotations: { summary: "Players are getting errors or no answer. Read the log." }

  - interval: 1m
    input_series:
      - { series: 'bastion_posts_total{outcome="sent"}', values: 0+10x60 600x90 }
      - { series: 'bastion_posts_total{outcome="failed"}', values: 0+1x150 }
    alert_rule_test:
      - { alertname: BastionPostsFailing, eval_time: 60m }
      - alertname: BastionPostsFailing
        eval_time: 150m
        exp_alerts:
          - exp_labels: {}
            exp_annotations: { summary: "More daily posts fail than arrive. bastion status gives the causes." }

  - interval: 1m
    input_series:
      - { series: 'bastion_rate_limits_total{scope="global"}', values: 0+1x10 110+100x10 }
    alert_rule_test:
      - { alertname: BastionRateLimited, eval_time: 10m }
      - alertname: BastionRateLimited
        eval_time: 20m
        exp_alerts:
          - exp_labels: {}
            exp_annotations: { summary: "Discord is answering 429. Look for another program on this token." }

  - interval: 1m
    input_series:
      - { series: bastion_oldest_due_job_seconds, values: 0x10 60+60x20 }
    alert_rule_test:
      - { alertname: BastionJobsLate, eval_time: 18m }
      - alertname: BastionJobsLate
        eval_time: 25m
        exp_alerts:
          - exp_labels: {}
            exp_annotations:
              summary: "Posts, edits or reminders are not going out. bastion status gives the last error."
