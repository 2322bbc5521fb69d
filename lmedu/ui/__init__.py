"""The Streamlit interface: a shared kit of page parts, and one folder per page."""
