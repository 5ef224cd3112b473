"""Drawing that both video and contact sheets need."""
