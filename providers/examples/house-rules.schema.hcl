# A team's own rules on the AWS provider. Both commands take them:
#
#   terravet validate --schema house-rules.schema.hcl
#   terravet gate plan.json --schema house-rules.schema.hcl
version = 1

house_rules "hashicorp/aws" {
  resource "aws_instance" {
    attribute "instance_type" {
      one_of  = ["t3.micro", "t3.small", "m7g.large"]
      message = "Other types need the platform team's approval."
    }
    block "metadata_options" {
      required = true

      attribute "http_tokens" {
        required = true
        one_of   = ["required"]
      }
    }
  }

  # Every type that fits the pattern and has a `tags` argument.
  resource "aws_db_*" {
    attribute "tags" {
      required = true
      has_keys = ["Owner"]

      attribute "Environment" {
        one_of = ["dev", "staging", "prod"]
      }
    }
  }
}
