import { Table } from "antd";
import { useState } from "react";
import { createRoot } from "react-dom/client";
import { loadPage, orders, titles } from "./orders.js";

const columns = Object.entries(titles).map(([dataIndex, title]) => ({ dataIndex, title, width: 150 }));
columns[0].fixed = "left";

function Paged() {
  const [state, setState] = useState({ current: 1, rows: orders(10) });
  const onChange = async (current) => {
    setState({ ...state, current, loading: true });
    setState({ current, rows: await loadPage(current) });
  };
  const pagination = { current: state.current, total: 35, onChange };
  const { rows, loading = false } = state;
  return <Table rowKey="id" {...{ columns, pagination, loading }} dataSource={rows} scroll={{ y: 200 }} />;
}

createRoot(document.querySelector("#virtual")).render(
  <Table
    virtual
    rowKey="id"
    columns={columns}
    dataSource={orders(300)}
    pagination={false}
    scroll={{ x: 450, y: 300 }}
  />,
);
createRoot(document.querySelector("#paged")).render(<Paged />);
