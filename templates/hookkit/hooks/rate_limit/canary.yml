- does: a second subagent over a limit of 1
  policy:
    rate-limit: {max_calls: 1}
  allow: [Agent]
  steps:
    - Agent: &errand {description: Canary, prompt: Say done., run_in_background: false}
    - Agent: *errand
  blocks: "rate-limit:"
