"""Which slash commands Discord was last given."""

from data.database import Session


async def fingerprint(db: Session, application_id: int) -> str | None:
    row = await db.row("SELECT fingerprint FROM synced_commands WHERE application_id = $1", (application_id,))
    return row["fingerprint"] if row else None


async def save_fingerprint(db: Session, application_id: int, fingerprint: str) -> None:
    await db.write(
        "INSERT INTO synced_commands VALUES ($1, $2) "
        "ON CONFLICT (application_id) DO UPDATE SET fingerprint = $2",
        (application_id, fingerprint),
    )
