version = 1
source  = "https://docs.aws.amazon.com/AWSEC2/latest/APIReference/"

# Whether a value is the id that a data source found for some part of a network other than the wanted one.
function "aws_is_found_id_of_another_kind" {
  parameters = ["id", "wanted"]
  result = (
    attribute_of(id) == "id" &&
    type_of(id) != wanted &&
    contains(
      [
        "data.aws_vpc", "data.aws_subnet", "data.aws_security_group", "data.aws_route_table",
        "data.aws_ec2_managed_prefix_list", "data.aws_vpc_endpoint", "data.aws_subnets", "data.aws_security_groups",
      ],
      type_of(id),
    )
  )
}

# These hold for every service that is placed in a VPC.
rule "aws-ec2-vpc-id-expected" {
  resource = {
    aws_apprunner_vpc_ingress_connection                 = self.ingress_vpc_configuration.vpc_id
    aws_codebuild_project                                = self.vpc_config.vpc_id
    aws_default_security_group                           = self.vpc_id
    aws_directory_service_directory                      = [self.connect_settings.vpc_id, self.vpc_settings.vpc_id]
    aws_directory_service_region                         = self.vpc_settings.vpc_id
    aws_ec2_client_vpn_endpoint                          = self.vpc_id
    aws_ec2_transit_gateway_vpc_attachment               = self.vpc_id
    aws_egress_only_internet_gateway                     = self.vpc_id
    aws_emr_studio                                       = self.vpc_id
    aws_flow_log                                         = self.vpc_id
    aws_internet_gateway                                 = self.vpc_id
    aws_internet_gateway_attachment                      = self.vpc_id
    aws_iot_topic_rule_destination                       = self.vpc_configuration.vpc_id
    aws_lb_target_group                                  = self.vpc_id
    aws_main_route_table_association                     = self.vpc_id
    aws_msk_vpc_connection                               = self.vpc_id
    aws_nat_gateway                                      = self.vpc_id
    aws_network_acl                                      = self.vpc_id
    aws_networkfirewall_firewall                         = self.vpc_id
    aws_opensearchserverless_vpc_endpoint                = self.vpc_id
    aws_route53_resolver_firewall_rule_group_association = self.vpc_id
    aws_route53_resolver_rule_association                = self.vpc_id
    aws_route53_vpc_association_authorization            = self.vpc_id
    aws_route53_zone                                     = self.vpc.vpc_id
    aws_route53_zone_association                         = self.vpc_id
    aws_route_table                                      = self.vpc_id
    aws_s3_access_point                                  = self.vpc_configuration.vpc_id
    aws_sagemaker_domain                                 = self.vpc_id
    aws_security_group                                   = self.vpc_id
    aws_service_discovery_private_dns_namespace          = self.vpc
    aws_subnet                                           = self.vpc_id
    aws_transfer_server                                  = self.endpoint_details.vpc_id
    aws_vpc_dhcp_options_association                     = self.vpc_id
    aws_vpc_endpoint                                     = self.vpc_id
    aws_vpc_ipv4_cidr_block_association                  = self.vpc_id
    aws_vpc_ipv6_cidr_block_association                  = self.vpc_id
    aws_vpc_peering_connection                           = [self.peer_vpc_id, self.vpc_id]
    aws_vpn_gateway                                      = self.vpc_id
    aws_vpn_gateway_attachment                           = self.vpc_id
  }
  wants = "aws_vpc.id"
  rejects = [
    "aws_subnet.id", "aws_security_group.id", "aws_route_table.id", "aws_internet_gateway.id", "aws_instance.id",
    "aws_iam_role.name", "*.arn", "*.cidr_block",
  ]
  pattern = "^vpc-"
  refuse  = aws_is_found_id_of_another_kind(it, "data.aws_vpc")
  message = "this takes the id of a VPC, which starts with vpc-"
  source  = "API_CreateSubnet.html"
  bad     = [{ "aws_subnet.a" = { vpc_id = aws_vpc.a.arn } }, { "aws_subnet.a" = { vpc_id = "aws_vpc.a.id" } }]
  good    = { "aws_subnet.a" = { vpc_id = aws_vpc.a.id } }
}

rule "aws-ec2-subnet-id-expected" {
  resource = {
    aws_apigatewayv2_vpc_link                     = self.subnet_ids
    aws_apprunner_vpc_connector                   = self.subnets
    aws_autoscaling_group                         = self.vpc_zone_identifier
    aws_batch_compute_environment                 = self.compute_resources.subnets
    aws_cloud9_environment_ec2                    = self.subnet_id
    aws_cloudhsm_v2_cluster                       = self.subnet_ids
    aws_cloudhsm_v2_hsm                           = self.subnet_id
    aws_codebuild_project                         = self.vpc_config.subnets
    aws_dax_subnet_group                          = self.subnet_ids
    aws_db_subnet_group                           = self.subnet_ids
    aws_default_network_acl                       = self.subnet_ids
    aws_directory_service_directory               = [self.connect_settings.subnet_ids, self.vpc_settings.subnet_ids]
    aws_directory_service_region                  = self.vpc_settings.subnet_ids
    aws_dms_replication_subnet_group              = self.subnet_ids
    aws_docdb_subnet_group                        = self.subnet_ids
    aws_docdbelastic_cluster                      = self.subnet_ids
    aws_ec2_client_vpn_network_association        = self.subnet_id
    aws_ec2_instance_connect_endpoint             = self.subnet_id
    aws_ec2_subnet_cidr_reservation               = self.subnet_id
    aws_ec2_transit_gateway_vpc_attachment        = self.subnet_ids
    aws_ecs_service                               = self.network_configuration.subnets
    aws_ecs_task_set                              = self.network_configuration.subnets
    aws_efs_mount_target                          = self.subnet_id
    aws_eks_cluster                               = self.vpc_config.subnet_ids
    aws_eks_fargate_profile                       = self.subnet_ids
    aws_eks_node_group                            = self.subnet_ids
    aws_elasticache_serverless_cache              = self.subnet_ids
    aws_elasticache_subnet_group                  = self.subnet_ids
    aws_elasticsearch_domain                      = self.vpc_options.subnet_ids
    aws_elasticsearch_vpc_endpoint                = self.vpc_options.subnet_ids
    aws_elb                                       = self.subnets
    aws_emr_cluster                               = [self.ec2_attributes.subnet_id, self.ec2_attributes.subnet_ids]
    aws_emr_studio                                = self.subnet_ids
    aws_emrserverless_application                 = self.network_configuration.subnet_ids
    aws_flow_log                                  = self.subnet_id
    aws_fsx_lustre_file_system                    = self.subnet_ids
    aws_fsx_ontap_file_system                     = self.subnet_ids
    aws_fsx_openzfs_file_system                   = self.subnet_ids
    aws_fsx_windows_file_system                   = self.subnet_ids
    aws_glue_connection                           = self.physical_connection_requirements.subnet_id
    aws_grafana_workspace                         = self.vpc_configuration.subnet_ids
    aws_imagebuilder_infrastructure_configuration = self.subnet_id
    aws_instance                                  = self.subnet_id
    aws_iot_topic_rule_destination                = self.vpc_configuration.subnet_ids
    aws_lambda_function                           = self.vpc_config.subnet_ids
    aws_launch_template                           = self.network_interfaces.subnet_id
    aws_lb                                        = [self.subnets, self.subnet_mapping.subnet_id]
    aws_memorydb_subnet_group                     = self.subnet_ids
    aws_mq_broker                                 = self.subnet_ids
    aws_msk_cluster                               = self.broker_node_group_info.client_subnets
    aws_msk_serverless_cluster                    = self.vpc_config.subnet_ids
    aws_msk_vpc_connection                        = self.client_subnets
    aws_mwaa_environment                          = self.network_configuration.subnet_ids
    aws_nat_gateway                               = self.subnet_id
    aws_neptune_subnet_group                      = self.subnet_ids
    aws_network_acl                               = self.subnet_ids
    aws_network_acl_association                   = self.subnet_id
    aws_network_interface                         = self.subnet_id
    aws_networkfirewall_firewall                  = self.subnet_mapping.subnet_id
    aws_opensearch_domain                         = self.vpc_options.subnet_ids
    aws_opensearch_vpc_endpoint                   = self.vpc_options.subnet_ids
    aws_opensearchserverless_vpc_endpoint         = self.subnet_ids
    aws_osis_pipeline                             = self.vpc_options.subnet_ids
    aws_redshift_subnet_group                     = self.subnet_ids
    aws_redshiftserverless_endpoint_access        = self.subnet_ids
    aws_redshiftserverless_workgroup              = self.subnet_ids
    aws_route53_resolver_endpoint                 = self.ip_address.subnet_id
    aws_route_table_association                   = self.subnet_id
    aws_sagemaker_domain                          = self.subnet_ids
    aws_sagemaker_notebook_instance               = self.subnet_id
    aws_spot_fleet_request                        = self.launch_specification.subnet_id
    aws_spot_instance_request                     = self.subnet_id
    aws_synthetics_canary                         = self.vpc_config.subnet_ids
    aws_transfer_server                           = self.endpoint_details.subnet_ids
    aws_vpc_endpoint                              = [self.subnet_ids, self.subnet_configuration.subnet_id]
    aws_vpc_endpoint_subnet_association           = self.subnet_id
    aws_workspaces_directory                      = self.subnet_ids
  }
  wants   = "aws_subnet.id"
  rejects = ["aws_vpc.*", "aws_security_group.*", "aws_route_table.id", "aws_db_subnet_group.id", "*.arn", "*.name"]
  pattern = "^(subnet-[^, ]*)?$"
  refuse  = aws_is_found_id_of_another_kind(it, "data.aws_subnet")
  message = "this takes the id of one subnet, which starts with subnet-"
  source  = "API_RunInstances.html"
  bad = [
    { "aws_instance.a" = { subnet_id = aws_vpc.a.id } },
    { "aws_lb.a" = { subnets = ["subnet-1,subnet-2"] } },
  ]
  good = { "aws_instance.a" = { subnet_id = aws_subnet.a.id } }
}

# An instance in the default VPC may name its groups, so it has a rule of its own.
rule "aws-ec2-security-group-id-expected" {
  resource = {
    aws_apigatewayv2_vpc_link                     = self.security_group_ids
    aws_apprunner_vpc_connector                   = self.security_groups
    aws_batch_compute_environment                 = self.compute_resources.security_group_ids
    aws_codebuild_project                         = self.vpc_config.security_group_ids
    aws_dax_cluster                               = self.security_group_ids
    aws_db_instance                               = self.vpc_security_group_ids
    aws_db_proxy                                  = self.vpc_security_group_ids
    aws_db_proxy_endpoint                         = self.vpc_security_group_ids
    aws_dms_replication_config                    = self.compute_config.vpc_security_group_ids
    aws_dms_replication_instance                  = self.vpc_security_group_ids
    aws_docdb_cluster                             = self.vpc_security_group_ids
    aws_docdbelastic_cluster                      = self.vpc_security_group_ids
    aws_ec2_client_vpn_endpoint                   = self.security_group_ids
    aws_ec2_instance_connect_endpoint             = self.security_group_ids
    aws_ecs_service                               = self.network_configuration.security_groups
    aws_ecs_task_set                              = self.network_configuration.security_groups
    aws_efs_mount_target                          = self.security_groups
    aws_eks_cluster                               = self.vpc_config.security_group_ids
    aws_elasticache_cluster                       = self.security_group_ids
    aws_elasticache_replication_group             = self.security_group_ids
    aws_elasticache_serverless_cache              = self.security_group_ids
    aws_elasticsearch_domain                      = self.vpc_options.security_group_ids
    aws_elasticsearch_vpc_endpoint                = self.vpc_options.security_group_ids
    aws_elb                                       = self.security_groups
    aws_emrserverless_application                 = self.network_configuration.security_group_ids
    aws_fsx_lustre_file_system                    = self.security_group_ids
    aws_fsx_ontap_file_system                     = self.security_group_ids
    aws_fsx_openzfs_file_system                   = self.security_group_ids
    aws_fsx_windows_file_system                   = self.security_group_ids
    aws_grafana_workspace                         = self.vpc_configuration.security_group_ids
    aws_imagebuilder_infrastructure_configuration = self.security_group_ids
    aws_iot_topic_rule_destination                = self.vpc_configuration.security_groups
    aws_lambda_function                           = self.vpc_config.security_group_ids
    aws_lb                                        = self.security_groups
    aws_memorydb_cluster                          = self.security_group_ids
    aws_mq_broker                                 = self.security_groups
    aws_msk_cluster                               = self.broker_node_group_info.security_groups
    aws_msk_serverless_cluster                    = self.vpc_config.security_group_ids
    aws_msk_vpc_connection                        = self.security_groups
    aws_mwaa_environment                          = self.network_configuration.security_group_ids
    aws_neptune_cluster                           = self.vpc_security_group_ids
    aws_network_interface                         = self.security_groups
    aws_network_interface_sg_attachment           = self.security_group_id
    aws_opensearch_domain                         = self.vpc_options.security_group_ids
    aws_opensearch_vpc_endpoint                   = self.vpc_options.security_group_ids
    aws_opensearchserverless_vpc_endpoint         = self.security_group_ids
    aws_osis_pipeline                             = self.vpc_options.security_group_ids
    aws_rds_cluster                               = self.vpc_security_group_ids
    aws_redshift_cluster                          = self.vpc_security_group_ids
    aws_redshift_endpoint_access                  = self.vpc_security_group_ids
    aws_redshiftserverless_endpoint_access        = self.vpc_security_group_ids
    aws_redshiftserverless_workgroup              = self.security_group_ids
    aws_route53_resolver_endpoint                 = self.security_group_ids
    aws_sagemaker_domain = [
      self.default_user_settings.security_groups, self.default_space_settings.security_groups,
      self.domain_settings.security_group_ids,
    ]
    aws_sagemaker_notebook_instance                = self.security_groups
    aws_sagemaker_user_profile                     = self.user_settings.security_groups
    aws_security_group_rule                        = self.security_group_id
    aws_synthetics_canary                          = self.vpc_config.security_group_ids
    aws_transfer_server                            = self.endpoint_details.security_group_ids
    aws_vpc_endpoint                               = self.security_group_ids
    aws_vpc_endpoint_security_group_association    = self.security_group_id
    aws_vpc_security_group_egress_rule             = self.security_group_id
    aws_vpc_security_group_ingress_rule            = self.security_group_id
    aws_vpclattice_service_network_vpc_association = self.security_group_ids
  }
  wants = "aws_security_group.id"
  rejects = [
    "aws_vpc.id", "aws_subnet.*", "aws_security_group_rule.id", "aws_vpc_security_group_ingress_rule.id", "*.arn",
    "aws_route_table.id", "aws_instance.id", "aws_iam_role.name",
  ]
  pattern = "^(sg-[^, ]*)?$"
  refuse  = aws_is_found_id_of_another_kind(it, "data.aws_security_group")
  message = "this takes the id of one security group, which starts with sg-"
  source  = "API_AuthorizeSecurityGroupIngress.html"
  bad = [
    { "aws_lb.a" = { security_groups = [aws_security_group.a.name] } },
    { "aws_lb.a" = { security_groups = ["web"] } },
  ]
  good = { "aws_lb.a" = { security_groups = [aws_security_group.a.id] } }
}

# The subnets of a resource, under whichever name its type has for them.
function "aws_subnets_of" {
  parameters = ["resource"]
  result = flatten([
    lookup(resource, "subnet_id", []), lookup(resource, "subnet_ids", []), lookup(resource, "subnets", []),
    lookup(resource, "vpc_zone_identifier", []),
    [for block in lookup(resource, "network_configuration", []) : block.subnets],
    [for block in lookup(resource, "vpc_config", []) : block.subnet_ids],
  ])
}

# A group with no vpc_id is made in the default VPC, which no aws_vpc is.
function "aws_group_outside_vpc" {
  parameters = ["group", "vpc_id"]
  result     = !same(group.vpc_id, vpc_id) || (!set(group.vpc_id) && type_of(vpc_id) == "aws_vpc")
}

rule "aws-ec2-security-group-in-another-vpc" {
  resource = {
    aws_instance                = [self.vpc_security_group_ids, self.security_groups]
    aws_spot_instance_request   = self.vpc_security_group_ids
    aws_network_interface       = self.security_groups
    aws_lb                      = self.security_groups
    aws_elb                     = self.security_groups
    aws_ecs_service             = self.network_configuration.security_groups
    aws_eks_cluster             = self.vpc_config.security_group_ids
    aws_lambda_function         = self.vpc_config.security_group_ids
    aws_efs_mount_target        = self.security_groups
    aws_apprunner_vpc_connector = self.security_groups
    aws_apigatewayv2_vpc_link   = self.security_group_ids
  }
  let       = { group = target(it, "aws_security_group") }
  refuse    = anytrue([for id in aws_subnets_of(self) : aws_group_outside_vpc(group, target(id, "aws_subnet").vpc_id)])
  at        = it
  message   = "${group} is not in the VPC of the subnet"
  help      = "set the group's vpc_id; without one it is made in the default VPC"
  certainty = "reported"
  source    = "API_RunInstances.html"
  bad = [
    {
      "aws_subnet.a"         = { vpc_id = aws_vpc.a.id }
      "aws_security_group.a" = { vpc_id = aws_vpc.b.id }
      subnet_id              = aws_subnet.a.id
      vpc_security_group_ids = [aws_security_group.a.id]
    },
    {
      "aws_subnet.a"         = { vpc_id = aws_vpc.a.id }
      subnet_id              = aws_subnet.a.id
      vpc_security_group_ids = [aws_security_group.a.id]
    },
  ]
  good = [
    { "aws_security_group.a" = { vpc_id = aws_vpc.a.id } },
    { "aws_subnet.a" = { vpc_id = data.aws_vpc.a.id }, "aws_security_group.a" = { vpc_id = null } },
  ]
}

rule "aws-ec2-member-of-another-vpc" {
  resource = {
    aws_vpc_endpoint                       = [self.subnet_ids, self.route_table_ids, self.security_group_ids]
    aws_network_acl                        = self.subnet_ids
    aws_ec2_transit_gateway_vpc_attachment = self.subnet_ids
    aws_ec2_client_vpn_endpoint            = self.security_group_ids
    aws_networkfirewall_firewall           = self.subnet_mapping.subnet_id
    aws_route_table                        = self.route.gateway_id
  }
  let       = { member = target(it, ["aws_subnet", "aws_route_table", "aws_security_group", "aws_internet_gateway"]) }
  refuse    = !same(member.vpc_id, self.vpc_id) || aws_group_outside_vpc(target(it, "aws_security_group"), self.vpc_id)
  at        = it
  message   = "${member} is not in the VPC that vpc_id names"
  certainty = "reported"
  source    = "API_CreateVpcEndpoint.html"
  bad       = { "aws_subnet.a" = { vpc_id = aws_vpc.b.id }, vpc_id = aws_vpc.a.id, subnet_ids = [aws_subnet.a.id] }
  good      = { vpc_id = aws_vpc.b.id }
}

rule "aws-ec2-subnets-of-several-vpcs" {
  resource = {
    aws_lb                = [self.subnets, self.subnet_mapping.subnet_id]
    aws_elb               = self.subnets
    aws_autoscaling_group = self.vpc_zone_identifier
    aws_ecs_service       = self.network_configuration.subnets
    aws_eks_cluster       = self.vpc_config.subnet_ids
    aws_eks_node_group    = self.subnet_ids
  }
  let       = { subnet = target(it, "aws_subnet") }
  refuse    = anytrue([for id in aws_subnets_of(self) : !same(target(id, "aws_subnet").vpc_id, subnet.vpc_id)])
  at        = it
  message   = "${subnet} is not in the same VPC as all the other subnets"
  certainty = "reported"
  source    = "API_CreateSubnet.html"
  bad = {
    "aws_subnet.a" = { vpc_id = aws_vpc.a.id }
    "aws_subnet.b" = { vpc_id = aws_vpc.b.id }
    subnets        = [aws_subnet.a.id, aws_subnet.b.id]
  }
  good = { "aws_subnet.b" = { vpc_id = aws_vpc.a.id } }
}

rule "aws-ec2-two-subnets-in-one-zone" {
  resource = {
    aws_ec2_transit_gateway_vpc_attachment = self.subnet_ids
    aws_lb                                 = [self.subnets, self.subnet_mapping.subnet_id]
    aws_elb                                = self.subnets
    aws_vpc_endpoint                       = self.subnet_ids
    aws_networkfirewall_firewall           = self.subnet_mapping.subnet_id
  }
  let     = { subnet = target(it, "aws_subnet") }
  unique  = coalesce(subnet.availability_zone, subnet.availability_zone_id)
  within  = self
  at      = it
  message = "this takes only one subnet in each availability zone"
  source  = "API_CreateTransitGatewayVpcAttachment.html"
  bad = {
    "aws_subnet.a" = { availability_zone = "eu-west-1a" }
    "aws_subnet.b" = { availability_zone = "eu-west-1a" }
    subnet_ids     = [aws_subnet.a.id, aws_subnet.b.id]
  }
  good = { "aws_subnet.b" = { availability_zone = "eu-west-1b" } }
}

locals {
  zone = "^([a-z]{2,4}(-[a-z]+)+-[0-9]+([a-z]|-.+))?$"
}

rule "aws-ec2-zone-name" {
  resource = {
    aws_subnet                   = self.availability_zone
    aws_default_subnet           = self.availability_zone
    aws_instance                 = self.availability_zone
    aws_spot_instance_request    = self.availability_zone
    aws_ebs_volume               = self.availability_zone
    aws_ec2_capacity_reservation = self.availability_zone
    aws_ec2_host                 = self.availability_zone
    aws_autoscaling_group        = self.availability_zones
    aws_elb                      = self.availability_zones
  }
  pattern = local.zone
  message = "an availability zone is a region followed by a letter, such as eu-west-1a"
  source  = "API_CreateSubnet.html"
  bad     = [{ availability_zone = "eu-west-1" }, { availability_zone = "euw1-az1" }]
  good    = [{ availability_zone = "eu-west-1a" }, { availability_zone = "us-west-2-lax-1a" }]
}

rule "aws-ec2-zone-id" {
  resource    = "aws_subnet"
  value       = self.availability_zone_id
  not_pattern = "^[a-z]{2}(-[a-z]+)+-[0-9][a-z]?$"
  message     = "this takes a zone's id, such as euw1-az1; a name goes in availability_zone"
  source      = "API_CreateSubnet.html"
  bad         = { availability_zone_id = "eu-west-1a" }
  good        = { availability_zone_id = "euw1-az1" }
}

rule "aws-ec2-zone-beyond-the-last" {
  resource = {
    aws_subnet            = self.availability_zone
    aws_default_subnet    = self.availability_zone
    aws_instance          = self.availability_zone
    aws_ebs_volume        = self.availability_zone
    aws_autoscaling_group = self.availability_zones
    aws_elb               = self.availability_zones
  }
  not_pattern = "^(us-east-2|us-west-1|eu-west-[13]|eu-central-1|eu-north-1|ap-south-1|ap-southeast-[12])[d-z]$|^us-west-2[e-z]$|^us-east-1[g-z]$"
  message     = "the region is not known to have a zone with this letter"
  certainty   = "reported"
  source      = "API_CreateSubnet.html"
  bad         = { availability_zone = "us-east-2d" }
  good        = { availability_zone = "us-east-1d" }
}

rule "aws-ec2-zone-of-another-region" {
  resource = {
    aws_subnet                   = self.availability_zone
    aws_default_subnet           = self.availability_zone
    aws_instance                 = self.availability_zone
    aws_spot_instance_request    = self.availability_zone
    aws_ebs_volume               = self.availability_zone
    aws_ec2_capacity_reservation = self.availability_zone
    aws_ec2_host                 = self.availability_zone
    aws_autoscaling_group        = self.availability_zones
    aws_elb                      = self.availability_zones
  }
  when    = set(it) && matches(it, local.zone)
  ensure  = startswith(it, aws_region(self))
  at      = it
  message = "the zone ${it} is not in the region ${aws_region(self)}"
  source  = "API_CreateSubnet.html"
  bad     = { "provider.aws" = { region = "eu-west-1" }, availability_zone = "us-east-1a" }
  good    = { availability_zone = "eu-west-1a" }
}

rule "aws-ec2-network-in-another-region" {
  resource = {
    aws_subnet                             = self.vpc_id
    aws_security_group                     = self.vpc_id
    aws_route_table                        = self.vpc_id
    aws_internet_gateway                   = self.vpc_id
    aws_network_acl                        = self.vpc_id
    aws_vpc_endpoint                       = self.vpc_id
    aws_vpc_peering_connection             = self.vpc_id
    aws_lb_target_group                    = self.vpc_id
    aws_flow_log                           = self.vpc_id
    aws_instance                           = [self.subnet_id, self.vpc_security_group_ids, self.key_name]
    aws_nat_gateway                        = [self.subnet_id, self.allocation_id]
    aws_lb                                 = self.subnets
    aws_route                              = [self.route_table_id, self.transit_gateway_id]
    aws_route_table_association            = [self.route_table_id, self.subnet_id]
    aws_security_group_rule                = self.security_group_id
    aws_ec2_transit_gateway_vpc_attachment = [self.vpc_id, self.transit_gateway_id]
  }
  let = {
    other = target(it, ["aws_vpc", "aws_subnet", "aws_security_group", "aws_route_table", "aws_eip", "aws_ec2_transit_gateway"])
  }
  refuse  = aws_region(other) != aws_region(self)
  at      = it
  message = "${other} is in ${aws_region(other)}, so it cannot be found from ${aws_region(self)}"
  source  = "API_CreateSubnet.html"
  bad     = { "aws_vpc.a" = { region = "us-east-1" }, region = "eu-west-1", vpc_id = aws_vpc.a.id }
  good    = { region = "us-east-1" }
}

rule "aws-ec2-address-outside-subnet" {
  resource = {
    aws_instance          = [self.private_ip, self.secondary_private_ips]
    aws_network_interface = [self.private_ips, self.private_ip_list]
    aws_nat_gateway       = self.private_ip
    aws_efs_mount_target  = self.ip_address
  }
  let     = { subnet = target(self.subnet_id, "aws_subnet") }
  when    = is_ip(it)
  ensure  = cidr_contains(subnet.cidr_block, it)
  at      = it
  message = "${it} is not inside ${subnet}, whose range is ${subnet.cidr_block}"
  source  = "API_RunInstances.html"
  bad     = { "aws_subnet.a" = { cidr_block = "10.0.1.0/24" }, subnet_id = aws_subnet.a.id, private_ip = "10.0.2.10" }
  good    = { private_ip = "10.0.1.10" }
}

rule "aws-ec2-address-reserved" {
  resource = {
    aws_instance          = [self.private_ip, self.secondary_private_ips]
    aws_network_interface = [self.private_ips, self.private_ip_list]
    aws_nat_gateway       = self.private_ip
    aws_efs_mount_target  = self.ip_address
  }
  let     = { range = target(self.subnet_id, "aws_subnet").cidr_block }
  refuse  = contains([for host in [0, 1, 2, 3, -1] : cidrhost(range, host)], it)
  at      = it
  message = "${it} is reserved, as are the first four addresses of every subnet and the last"
  source  = "API_CreateSubnet.html"
  bad     = { "aws_subnet.a" = { cidr_block = "10.0.1.0/24" }, subnet_id = aws_subnet.a.id, private_ip = "10.0.1.1" }
  good    = { private_ip = "10.0.1.4" }
}

rule "aws-ec2-mapped-address-outside-subnet" {
  resource = {
    aws_lb                        = self.subnet_mapping.private_ipv4_address
    aws_route53_resolver_endpoint = self.ip_address.ip
    aws_vpc_endpoint              = self.subnet_configuration.ipv4
  }
  let       = { subnet = target(parent(it).subnet_id, "aws_subnet") }
  ensure    = cidr_contains(subnet.cidr_block, it)
  at        = it
  message   = "${it} is not inside ${subnet}"
  certainty = "reported"
  source    = "API_RunInstances.html"
  bad = {
    "aws_subnet.a" = { cidr_block = "10.0.1.0/24" }
    subnet_mapping = { subnet_id = aws_subnet.a.id, private_ipv4_address = "10.0.2.9" }
  }
  good = { subnet_mapping = { private_ipv4_address = "10.0.1.9" } }
}

rule "aws-ec2-address-used-twice" {
  resource  = { aws_instance = self.private_ip, aws_network_interface = self.private_ips }
  unique    = it
  within    = self.subnet_id
  message   = "a private address can be given out only once in a subnet"
  certainty = "reported"
  source    = "API_RunInstances.html"
  bad = {
    "aws_instance.other" = { subnet_id = aws_subnet.a.id, private_ip = "10.0.1.9" }
    subnet_id            = aws_subnet.a.id
    private_ip           = "10.0.1.9"
  }
  good = { private_ip = "10.0.1.10" }
}

rule "aws-ec2-allocation-id-expected" {
  resource = {
    aws_nat_gateway     = [self.allocation_id, self.secondary_allocation_ids]
    aws_eip_association = self.allocation_id
    aws_lb              = self.subnet_mapping.allocation_id
  }
  wants   = ["aws_eip.id", "aws_eip.allocation_id"]
  pattern = "^eipalloc-"
  message = "this takes the allocation id of an Elastic IP, which starts with eipalloc-"
  source  = "API_CreateNatGateway.html"
  bad     = { allocation_id = aws_eip.a.public_ip }
  good    = { allocation_id = aws_eip.a.id }
}

# The provider leaves an empty string out of a list.
rule "aws-ec2-instance-id-expected" {
  resource = {
    aws_eip                          = self.instance
    aws_eip_association              = self.instance_id
    aws_volume_attachment            = self.instance_id
    aws_network_interface_attachment = self.instance_id
    aws_elb                          = self.instances
    aws_elb_attachment               = self.instance
    aws_ami_from_instance            = self.source_instance_id
    aws_ec2_instance_state           = self.instance_id
  }
  when    = !refers_to(it, "data.aws_instance")
  wants   = ["aws_instance.id", "aws_spot_instance_request.spot_instance_id"]
  rejects = ["aws_autoscaling_group.*", "aws_launch_template.*", "aws_nat_gateway.*", "aws_lb.*"]
  pattern = "^$|^i-"
  message = "this takes the id of an instance, which starts with i-"
  source  = "API_AssociateAddress.html"
  bad     = { instance = aws_spot_instance_request.a.id }
  good    = { instance = aws_spot_instance_request.a.spot_instance_id }
}

# The provider leaves an empty string out of a list.
rule "aws-ec2-route-table-id-expected" {
  resource = {
    aws_route                                = self.route_table_id
    aws_route_table_association              = self.route_table_id
    aws_main_route_table_association         = self.route_table_id
    aws_vpc_endpoint                         = self.route_table_ids
    aws_vpc_endpoint_route_table_association = self.route_table_id
    aws_vpn_gateway_route_propagation        = self.route_table_id
    aws_default_route_table                  = self.default_route_table_id
  }
  when = !refers_to(it, "data.aws_route_table")
  wants = [
    "aws_route_table.id", "aws_vpc.main_route_table_id", "aws_vpc.default_route_table_id", "aws_route.route_table_id",
    "aws_route_table_association.route_table_id",
  ]
  rejects = ["aws_subnet.*", "aws_ec2_transit_gateway_route_table.*", "aws_ec2_transit_gateway.*"]
  pattern = "^$|^rtb-"
  refuse  = aws_is_found_id_of_another_kind(it, "data.aws_route_table")
  message = "this takes the id of a VPC's route table, which starts with rtb-"
  source  = "API_CreateRoute.html"
  bad     = { route_table_id = aws_route_table_association.a.id }
  good    = { route_table_id = aws_route_table.a.id }
}
