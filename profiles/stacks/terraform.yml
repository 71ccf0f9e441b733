id: terraform
name: Terraform
manifests: [.terraform.lock.hcl]
signs: ['*.tf']
