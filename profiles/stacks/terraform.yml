id: terraform
name: Terraform
manifests: [.terraform.lock.hcl]
signs: ['*.tf']
files: ['*.tf', '*.tfvars']
env: {CHECKPOINT_DISABLE: '1'}
# There is no test job, because `terraform test` creates real infrastructure.
tools:
  - job: format
    when: [.opentofu-version, '.terraform.lock.hcl: registry.opentofu.org']
    piped: [tofu, fmt, -no-color, '-']
  - job: format
    piped: [terraform, fmt, -no-color, '-']

  - job: lint
    when: [.tflint.hcl]
    command: [tflint, --format=compact, '--chdir={folder}', '--config={config}']
    fails: [2]
    says: {skipped: [tflint --init]}

  - job: types
    name: tofu validate
    when: [.opentofu-version, '.terraform.lock.hcl: registry.opentofu.org']
    command: [tofu, validate, -no-color]
    run_in: folder
    finding: &errors ['Error: (?!Missing required provider|Module not installed|.*required plugins)(?P<message>.+)']
    says: {skipped: [tofu init, required plugins]}
  - job: types
    name: terraform validate
    command: [terraform, validate, -no-color]
    run_in: folder
    finding: *errors
    says: {skipped: [terraform init, required plugins]}

example:
  file: main.tf
  others: {.tflint.hcl: ''}
  programs: {format: terraform, lint: tflint, types: terraform}
