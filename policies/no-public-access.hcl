# No SSH or remote desktop from the whole internet, and no public databases or buckets.
version = 1

locals {
  admin_ports = [22, 3389]
  all_traffic = ["-1", "all"]
  tcp         = ["tcp", "6"]
}

deny "open-security-group" {
  types = ["aws_security_group"]
  condition = anytrue([
    for rule in coalesce(after.ingress, []) :
    anytrue([for cidr in flatten([rule.cidr_blocks, rule.ipv6_cidr_blocks]) : cidr == "0.0.0.0/0" || cidr == "::/0"]) && (
      contains(local.all_traffic, rule.protocol) ||
      contains(local.tcp, rule.protocol) &&
      anytrue([for port in local.admin_ports : rule.from_port <= port && port <= rule.to_port])
    )
  ])
  message = "SSH or remote desktop is open to the internet"
}

deny "open-security-group-rule" {
  types = ["aws_security_group_rule"]
  condition = (
    after.type == "ingress" &&
    anytrue([for cidr in flatten([after.cidr_blocks, after.ipv6_cidr_blocks]) : cidr == "0.0.0.0/0" || cidr == "::/0"]) && (
      contains(local.all_traffic, after.protocol) ||
      contains(local.tcp, after.protocol) &&
      anytrue([for port in local.admin_ports : after.from_port <= port && port <= after.to_port])
    )
  )
  message = "SSH or remote desktop is open to the internet"
}

deny "open-ingress-rule" {
  types = ["aws_vpc_security_group_ingress_rule"]
  condition = (after.cidr_ipv4 == "0.0.0.0/0" || after.cidr_ipv6 == "::/0") && (
    contains(local.all_traffic, after.ip_protocol) ||
    contains(local.tcp, after.ip_protocol) &&
    anytrue([for port in local.admin_ports : after.from_port <= port && port <= after.to_port])
  )
  message = "SSH or remote desktop is open to the internet"
}

deny "public-database" {
  types     = ["aws_db_instance", "aws_rds_cluster_instance", "aws_redshift_cluster"]
  condition = after.publicly_accessible == true
  message   = "a database must not have a public address"
}

deny "public-bucket-acl" {
  types     = ["aws_s3_bucket_acl"]
  condition = after.acl != null && contains(["public-read", "public-read-write", "authenticated-read"], after.acl)
  message   = "a bucket must not be public"
}

deny "public-bucket-member" {
  types     = ["google_storage_bucket_iam_member"]
  condition = contains(["allUsers", "allAuthenticatedUsers"], after.member)
  message   = "a bucket must not be public"
}

deny "public-bucket-binding" {
  types     = ["google_storage_bucket_iam_binding"]
  condition = contains(after.members, "allUsers") || contains(after.members, "allAuthenticatedUsers")
  message   = "a bucket must not be public"
}

deny "public-container" {
  types     = ["azurerm_storage_container"]
  condition = after.container_access_type == "blob" || after.container_access_type == "container"
  message   = "a storage container must not be public"
}
