"""Records to pictures. Nothing here imports Streamlit."""
