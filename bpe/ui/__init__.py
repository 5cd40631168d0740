"""The Streamlit side: the shell, the state, the controls and the caches."""
