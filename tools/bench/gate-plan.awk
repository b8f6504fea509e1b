# Writes a plan with `changes` changes, laid out as `terraform show -json` does. A few in a hundred break a rule.
# Quotes are written as ' and swapped on output.

function emit(text) {
  gsub(/'/, "\"", text)
  printf "%s", text
}

function type_of(i) {
  return i % 3 == 0 ? "aws_instance" : i % 3 == 1 ? "aws_security_group" : "aws_db_instance"
}

function action_of(i) {
  return i % 50 == 0 ? "delete" : i % 50 == 1 ? "replace" : i % 5 == 2 ? "create" : "update"
}

function header(i,    module) {
  module = "module.team[\\'unit-" int(i / 100) "\\']"
  return "'address':'" module "." type_of(i) ".r" i "','module_address':'" module "','mode':'managed','type':'" \
    type_of(i) "','name':'r" i "','provider_name':'registry.terraform.io/hashicorp/aws'"
}

function values(i, revision,    shared) {
  shared = "'arn':'arn:aws:service:eu-west-1:123456789012:r" i "','id':'id-" i "','region':'eu-west-1'," \
    "'tags':{'Name':'r" i "'," (i % 97 == 0 ? "" : "'Owner':'platform',") "'Revision':'" revision "'},'timeouts':null"
  if (type_of(i) == "aws_instance")
    return "{'ami':'ami-0123456789abcdef0','instance_type':'t3.micro','monitoring':false,'root_block_device':" \
      "[{'encrypted':true,'volume_size':20,'volume_type':'gp3'}],'subnet_id':'subnet-" i "'," shared "}"
  if (type_of(i) == "aws_security_group")
    return "{'ingress':[{'cidr_blocks':['0.0.0.0/0'],'from_port':443,'protocol':'tcp','to_port':443}," \
      "{'cidr_blocks':['" (i % 89 == 0 ? "0.0.0.0/0" : "10.0.0.0/8") "'],'from_port':22,'protocol':'tcp'," \
      "'to_port':22}],'name':'r" i "'," shared "}"
  return "{'allocated_storage':100,'engine':'postgres','engine_version':'16.3','instance_class':'db.t4g.small'," \
    "'multi_az':true,'password':'generated-password-" i "','storage_encrypted':true," shared "}"
}

function marks(i) {
  return type_of(i) == "aws_db_instance" ? "{'password':true,'tags':{}}" : "{'tags':{}}"
}

function state(revision, absent,    i, comma) {
  emit("{'root_module':{'child_modules':[{'address':'module.team','resources':[")
  for (i = 0; i < changes; i++) {
    if (action_of(i) == absent) continue
    emit(comma "{" header(i) ",'schema_version':1,'values':" values(i, revision) ",'sensitive_values':" marks(i) "}")
    comma = ","
  }
  emit("]}]}}")
}

function change(i,    action) {
  action = action_of(i)
  return "{" header(i) ",'change':{'actions':['" (action == "replace" ? "delete','create" : action) "']," \
    "'before':" (action == "create" ? "null" : values(i, 1)) ",'after':" (action == "delete" ? "null" : values(i, 2)) \
    ",'after_unknown':{},'before_sensitive':" marks(i) ",'after_sensitive':" marks(i) \
    (action == "replace" ? ",'replace_paths':[['region']]" : "") "}}"
}

BEGIN {
  emit("{'format_version':'1.2','terraform_version':'1.15.5','planned_values':")
  state(2, "delete")
  emit(",'resource_changes':[")
  for (n = 0; n < changes; n++) emit((n ? "," : "") change(n))
  emit("],'prior_state':{'format_version':'1.0','values':")
  state(1, "create")
  emit("},'applyable':true,'complete':true,'errored':false}\n")
}
