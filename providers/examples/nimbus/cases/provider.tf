provider "nimbus" {
  region     = "eu-south" # error[invalid-value]
  token      = "example"  # error[conflicting-arguments]
  token_file = "token.txt"
}

data "nimbus_image" "base" {
  family = "debian"
  id     = "img-1" # error[read-only]
}
