// A small back office on antd: a form, and a table with a search, pages and a dialog.
import {
  App,
  Button,
  Cascader,
  ConfigProvider,
  DatePicker,
  Form,
  Input,
  Layout,
  Menu,
  Modal,
  Radio,
  Select,
  Table,
} from "antd";
import zhCN from "antd/es/locale/zh_CN";
import { useEffect, useState } from "react";
import { createRoot } from "react-dom/client";
import { ask, columns, departments, isForm, loadOrders, menu, places } from "./shared.js";

function Employee() {
  const { message } = App.useApp();
  const submit = (form) =>
    ask("submit", { ...form, day: form.day?.format("YYYY-MM-DD") }).then(() => message.success("提交成功", 10));
  const fields = [
    ["name", "姓名", Input],
    ["mail", "邮箱", Input],
    ["day", "入职日期", DatePicker],
    ["department", "部门", Select, { options: departments }],
    ["place", "办公地点", Cascader, { options: places }],
    ["kind", "用工类型", Radio.Group, { options: ["全职", "兼职", "实习"] }],
  ];
  return (
    <Form onFinish={submit} labelCol={{ span: 4 }} wrapperCol={{ span: 12 }}>
      {fields.map(([name, label, Field, props]) => (
        <Form.Item key={name} name={name} label={label} rules={[{ required: true }]}>
          <Field {...props} />
        </Form.Item>
      ))}
      <Button type="primary" htmlType="submit">
        提交申请
      </Button>
    </Form>
  );
}

function Orders() {
  const [rows, setRows] = useState([]);
  const [search, setSearch] = useState("");
  const [edited, setEdited] = useState();
  useEffect(() => void (edited || loadOrders(search).then(setRows)), [search, edited]);
  const edit = (_, row) => (
    <Button type="link" onClick={() => setEdited(row)}>
      编辑
    </Button>
  );
  const shown = [
    ...Object.entries(columns).map(([dataIndex, title]) => ({ dataIndex, title })),
    { title: "操作", render: edit },
  ];
  return (
    <>
      <Input.Search placeholder="搜索订单号" onSearch={setSearch} />
      <Table rowKey="id" size="small" columns={shown} dataSource={rows} />
      <Modal
        title="编辑订单"
        open={!!edited}
        onCancel={() => setEdited()}
        onOk={() => ask("save", edited).then(() => setEdited())}
      >
        <Form.Item label="订单备注" htmlFor="note">
          <Input
            id="note"
            value={edited?.note}
            onChange={(event) => setEdited({ ...edited, note: event.target.value })}
          />
        </Form.Item>
      </Modal>
    </>
  );
}

createRoot(document.querySelector("#app")).render(
  <ConfigProvider locale={zhCN}>
    <App>
      <Layout hasSider>
        <Layout.Sider>
          <Menu theme="dark" items={menu.map((label) => ({ key: label, label }))} />
        </Layout.Sider>
        <Layout.Content style={{ padding: 24 }}>
          <h1>{isForm ? "新员工登记" : "订单列表"}</h1>
          {isForm ? <Employee /> : <Orders />}
        </Layout.Content>
      </Layout>
    </App>
  </ConfigProvider>,
);
