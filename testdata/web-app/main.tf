locals {
  name = "shop-${var.stage}"
  tags = { Application = "shop", Stage = var.stage }
}

module "network" {
  source = "./modules/network"

  name  = local.name
  cidr  = "10.20.0.0/16"
  zones = [for letter in ["a", "b"] : "${var.region}${letter}"]
}

data "aws_ami" "linux" {
  most_recent = true
  owners      = ["amazon"]

  filter {
    name   = "name"
    values = ["al2023-ami-*-x86_64"]
  }
}

resource "aws_security_group" "web" {
  name_prefix = "${local.name}-web-"
  vpc_id      = module.network.vpc_id

  dynamic "ingress" {
    for_each = var.ports
    content {
      protocol    = "tcp"
      from_port   = ingress.value
      to_port     = ingress.value
      cidr_blocks = ["0.0.0.0/0"]
    }
  }

  lifecycle {
    create_before_destroy = true
  }
}

resource "aws_instance" "web" {
  for_each = var.servers

  ami                    = data.aws_ami.linux.id
  instance_type          = each.value.instance_type
  subnet_id              = module.network.subnet_ids[each.value.zone]
  vpc_security_group_ids = [aws_security_group.web.id]
  user_data              = templatefile("${path.module}/start.sh.tftpl", { bucket = aws_s3_bucket.assets.bucket })
  tags                   = { Name = "${local.name}-${each.key}" }

  root_block_device {
    volume_type = "gp3"
    volume_size = each.value.disk_gib
    encrypted   = true
  }

  metadata_options {
    http_tokens = "required"
  }
}

resource "aws_s3_bucket" "assets" {
  bucket_prefix = "${local.name}-assets-"
}

resource "aws_s3_bucket_versioning" "assets" {
  bucket = aws_s3_bucket.assets.id

  versioning_configuration {
    status = var.stage == "live" ? "Enabled" : "Suspended"
  }
}

output "addresses" {
  value = { for name, server in aws_instance.web : name => server.public_ip }
}
