version = 1

exclude   = ["b/"]
severity  = { unknown-argument = "warning", deprecated = "off" }
schemas   = []
packs     = ["packs"]
var_files = ["prod.tfvars"]
policy    = "policy.hcl"
baseline  = "baseline.json"
