# This claim is judged without the transcript, which so short a session may not have written yet.
- does: a promise to keep watching, with nothing running
  steps: ["I'll keep watching the deploy."]
  blocks: "claim-check:"
