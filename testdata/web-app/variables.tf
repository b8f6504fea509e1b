variable "region" {
  type    = string
  default = "eu-west-1"
}

variable "stage" {
  description = "Which copy of the shop this is."
  type        = string
  default     = "test"

  validation {
    condition     = contains(["test", "live"], var.stage)
    error_message = "The stage is test or live."
  }
}

variable "servers" {
  description = "The web servers, by name."
  type = map(object({
    instance_type = optional(string, "t3.micro")
    disk_gib      = optional(number, 20)
    zone          = number
  }))
  default = {
    blue  = { zone = 0 }
    green = { zone = 1, instance_type = "t3.small" }
  }
}

variable "ports" {
  type    = set(number)
  default = [80, 443]
}
