version = 1

locals {
  stores = ["terraform_data"]
}

defaults {
  forget    = "warn"
  undecided = "deny"
}

deny "same-trigger" {
  actions   = ["replace"]
  types     = local.stores
  providers = ["terraform"]
  modules   = ["root"]
  condition = before.triggers_replace != after.triggers_replace
  message   = "a new trigger wipes the store"
}

warn "renames" {
  actions   = ["move"]
  addresses = ["terraform_data.old_*"]
}

allow "scratch" {
  modules = ["module.scratch"]
}

limit "few-moves" {
  actions = ["move"]
  max     = 1
  level   = "warn"
}

exception "destroy" {
  addresses = ["terraform_data.store"]
  reason    = "rebuilt from the backup"
  expires   = "2999-12-31"
}
