"""The peer: an SVM page built the usual way, with scikit-learn, a 300×300 contour and
st.plotly_chart, under Streamlit's default settings."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from sklearn.datasets import make_moons
from sklearn.svm import SVC

noise = st.sidebar.slider("Noise", 0.0, 1.0, 0.2, 0.05)
X, y = make_moons(int(st.query_params.get("n", 200)), noise=noise, random_state=0)
model = SVC(kernel="rbf", C=1, gamma=1).fit(X, y)

xs, ys = np.linspace(X.min(axis=0) - 0.5, X.max(axis=0) + 0.5, 300).T
z = model.decision_function(np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2))
figure = go.Figure(go.Contour(x=xs, y=ys, z=z.reshape(300, 300), showscale=False))
figure.add_scatter(x=X[:, 0], y=X[:, 1], mode="markers", marker_color=y)
st.plotly_chart(figure)
st.metric("Training accuracy", f"{model.score(X, y):.1%}")
