package main

deny contains message if {
	some resource in input.resource_changes
	resource.type == "aws_db_instance"
	"delete" in resource.change.actions
	message := sprintf("%s would be destroyed", [resource.address])
}

deny contains message if {
	some resource in input.resource_changes
	resource.type == "aws_security_group"
	some rule in resource.change.after.ingress
	rule.from_port <= 22
	rule.to_port >= 22
	"0.0.0.0/0" in rule.cidr_blocks
	message := sprintf("%s opens SSH", [resource.address])
}

deny contains message if {
	some resource in input.resource_changes
	resource.type == "aws_instance"
	resource.change.after != null
	not resource.change.after.tags.Owner
	message := sprintf("%s has no owner", [resource.address])
}
