# Gives one text to each grammar of the cloud rules.
variable "any" {}

resource "aws_iam_policy" "a" { policy = local.text }
resource "aws_iam_role" "a" { assume_role_policy = local.text }
resource "aws_kms_key" "a" { policy = local.text }
resource "aws_vpc" "a" { cidr_block = local.text }
resource "aws_cloudwatch_event_rule" "pattern" { event_pattern = local.text }
resource "aws_cloudwatch_event_rule" "schedule" { schedule_expression = local.text }
resource "google_cloud_scheduler_job" "a" {
  name     = "a"
  schedule = local.text
  http_target { uri = "https://example.com/" }
}
resource "aws_ssm_maintenance_window" "a" {
  name     = "window"
  cutoff   = 1
  duration = 2
  schedule = local.text
}
resource "aws_sfn_state_machine" "a" {
  role_arn   = aws_iam_role.a.arn
  definition = local.text
}
resource "aws_ecs_task_definition" "a" {
  family                = "a"
  container_definitions = local.text
}
