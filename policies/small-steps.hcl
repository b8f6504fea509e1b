# For pipelines that apply without a review: a few destroys pass, a sweeping plan does not, and changes to access
# rights are pointed out.
version = 1

defaults {
  destroy = "warn"
}

limit "few-destroys" {
  actions = ["destroy"]
  max     = 5
}

limit "small-plan" {
  max     = 100
  level   = "warn"
  message = "apply it in smaller steps"
}

warn "access-rights" {
  types   = ["aws_iam_*", "azurerm_role_*", "google_*_iam_*"]
  message = "this changes who may do what"
}
