# Nothing that holds data or keys may be destroyed, replaced or forgotten, whatever --max-destroy allows.
version = 1

deny "keep-data" {
  actions = ["destroy", "forget"]
  types = [
    "aws_db_instance",
    "aws_dynamodb_table",
    "aws_ebs_volume",
    "aws_efs_file_system",
    "aws_kms_key",
    "aws_rds_cluster",
    "aws_redshift_cluster",
    "aws_s3_bucket",

    "azurerm_cosmosdb_account",
    "azurerm_key_vault",
    "azurerm_managed_disk",
    "azurerm_mssql_database",
    "azurerm_postgresql_flexible_server",
    "azurerm_storage_account",

    "google_bigquery_dataset",
    "google_compute_disk",
    "google_kms_crypto_key",
    "google_spanner_database",
    "google_sql_database_instance",
    "google_storage_bucket",
  ]
  message = "it holds data or keys that a new one would not have"
}
