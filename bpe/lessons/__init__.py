"""A folder for each lesson, with its logic, pictures, Streamlit sections and styles."""
