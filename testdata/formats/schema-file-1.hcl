# Every construct of version 1 of the schema file format, for a provider.
version = 1

provider "acme/shop" {
  config {
    attribute "token" {
      type      = string
      sensitive = true
    }
  }

  fragment "contact" {
    attribute "mail" {
      type     = string
      required = true
      pattern  = "^[^@]+@[^@]+$"
    }
  }

  resource "shop_order" {
    description = "One order. Quotes \", $${markers}, %%{too} and\nline breaks survive."
    engine      = "framework"

    attribute "id" {
      type     = string
      computed = true
    }
    attribute "quantity" {
      type        = int
      default     = 2
      min         = 2
      max         = 100
      multiple_of = 2
      none_of     = [14]
    }
    attribute "weight" {
      type     = number
      optional = true
      computed = true
      one_of   = [0.5, 1]
      not_zero = true
    }
    attribute "size" {
      type        = string
      one_of      = ["S", "M"]
      ignore_case = true
      deprecated  = "use `weight`"

      rule {
        none_of  = ["m"]
        severity = "warning"
        message  = "Write it in capitals."
      }
      rule {
        conflicts_with = ["weight"]
        unconfirmed    = "It was seen in one version only."
      }
    }
    attribute "note" {
      type                = string
      write_only          = true
      min_length          = 2
      max_length          = 20
      length_unit         = "characters"
      not_pattern         = "(?i)free"
      excludes_characters = "<>"
      required_with       = ["/buyer.mail"]
    }
    attribute "origin" {
      type = string
      any {
        rule {
          format     = "cidr_network"
          min_prefix = 8
          max_prefix = 24
        }
        rule {
          format  = "url"
          schemes = ["https"]
        }
      }
      required_when "size" {
        one_of = ["S"]
      }
      conflicts_when "note" {}
    }
    attribute "tags" {
      type      = map(string)
      max_items = 3
      has_keys  = ["owner"]
      keys {
        max_length = 10
        format     = "not_white_space"
      }
      values {
        format = "not_empty"
      }
    }
    attribute "days" {
      type      = list(string)
      min_items = 1
      unique    = true
      element {
        format      = "day_of_week"
        ignore_case = true
      }
    }
    attribute "box" {
      type    = object({ depth = number, "gift wrap" = optional(bool), marks = tuple([string, any]) })
      default = { depth = 1.5, marks = ["fragile", true] }
    }
    attribute "pair" {
      type = list(tuple)
      element {
        element {
          type = int
          min  = 0
        }
        element {
          type = bool
        }
      }
    }
    attribute "lines" {
      type      = list(object)
      unique_by = ["sku"]

      attribute "sku" {
        type     = string
        required = true
        format   = "uuid"
      }
    }
    attribute "extras" {
      nesting = "map"

      attribute "price" {
        type = number
      }
    }
    attribute "coupon" {
      type            = string
      not_implemented = true
    }

    block "buyer" {
      nesting  = "single"
      required = true
      include  = "contact"
    }
    block "courier" {
      nesting   = "set"
      min_items = 0
      max_items = 2
      include   = "contact"

      attribute "post" {
        type            = bool
        at_least_one_of = ["pickup"]
      }
      attribute "pickup" {
        type            = bool
        at_least_one_of = ["post"]
      }
    }
    block "options" {
      nesting = "group"
    }
    block "stop" {
      nesting = "map"
    }
  }

  data "shop_search" {
    definition "filter" {
      attribute "not" {
        type = filter
      }
      attribute "text" {
        type = any_of(string, list(string))
      }
      relations {
        exactly_one_of = ["not", "text"]
      }
    }

    attribute "where" {
      type = filter
    }
    attribute "headers" {
      type = object

      additional {
        key_pattern = "^x-"
        type        = int
      }
      additional {
        type = string
      }
    }
  }

  ephemeral "shop_session" {
    deprecated = true
  }

  action "shop_refund" {}

  list "shop_order" {}

  function "price" {
    parameter "sku" {
      type = string
    }
    variadic "discounts" {
      type     = number
      nullable = true
    }
    returns = object({ net = number })
  }
}
