# The schema of an imaginary cloud provider. Its cases are beside it:
#
#   terravet schema lint nimbus.schema.hcl
#   terravet schema test nimbus.schema.hcl cases
version = 1

provider "example.com/acme/nimbus" {
  config {
    attribute "region" {
      type     = string
      required = true
      one_of   = ["eu-north", "eu-west", "us-east"]
    }
    attribute "token" {
      type           = string
      sensitive      = true
      conflicts_with = ["token_file"]
    }
    attribute "token_file" {
      type           = string
      conflicts_with = ["token"]
    }
  }

  fragment "identity" {
    attribute "id" {
      type     = string
      computed = true
    }
    attribute "name" {
      description = "Unique within the region."
      type        = string
      required    = true
      max_length  = 63
      pattern     = "^[a-z][a-z0-9-]*$"
    }
    attribute "labels" {
      type = map(string)
      keys {
        pattern = "^[a-z_]+$"
      }
    }
  }

  resource "nimbus_disk" {
    description = "A block device that one server at a time can attach."
    include     = "identity"

    attribute "size_gb" {
      type           = int
      min            = 1
      max            = 16384
      exactly_one_of = ["snapshot_id"]
    }
    attribute "snapshot_id" {
      description    = "The snapshot to restore, which also gives the size."
      type           = string
      format         = "uuid"
      exactly_one_of = ["size_gb"]
    }
    attribute "tier" {
      type    = string
      default = "standard"
      one_of  = ["standard", "provisioned"]
    }
    attribute "iops" {
      type        = int
      multiple_of = 100

      required_when "tier" {
        one_of = ["provisioned"]
      }
      conflicts_when "tier" {
        one_of = ["standard"]
      }
    }
    attribute "ssd" {
      type       = bool
      deprecated = "Every tier is on solid-state drives; remove it."
    }

    block "backup" {
      nesting = "single"

      attribute "keep_days" {
        type     = int
        required = true

        rule {
          max      = 90
          severity = "warning"
          message  = "Backups older than 90 days are billed as archives."
        }
      }
    }
  }

  resource "nimbus_firewall" {
    description = "Admits traffic to the servers that carry its labels."
    include     = "identity"

    block "allow" {
      min_items = 1
      max_items = 3

      attribute "protocol" {
        type        = string
        required    = true
        one_of      = ["tcp", "udp", "icmp"]
        ignore_case = true
      }
      attribute "ports" {
        type = set(int)
        element {
          min = 1
          max = 65535
        }
      }
      attribute "sources" {
        type      = list(string)
        required  = true
        min_items = 1
        element {
          format = "cidr"
        }
      }
    }
  }

  data "nimbus_image" {
    attribute "family" {
      type     = string
      required = true
    }
    attribute "id" {
      type     = string
      computed = true
    }
  }

  function "region_of" {
    parameter "id" {
      type = string
    }
    returns = string
  }
}
